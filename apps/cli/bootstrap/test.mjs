// `npm test [-- JEST ARGUMENTS]`, and with a leading `--suite NAME` the specs in test/NAME.
import { createRequire } from 'node:module';
import { install } from './install.mjs';
import { fail } from './project.mjs';
import { buildServer, buildWeb } from './steps.mjs';

const jestArguments = process.argv.slice(2);
if (jestArguments[0] === '--suite') process.env.TEST_SUITE = jestArguments.splice(0, 2)[1];

// Some specs run the built command, as users do.
await install().then(buildServer).then(buildWeb).catch(fail);
process.env.NODE_ENV ??= 'test';
await createRequire(import.meta.url)('jest').run(jestArguments);

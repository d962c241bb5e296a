// `npm run build [-- client | server | web]`
import { install } from './install.mjs';
import { fail } from './project.mjs';
import { buildServer, buildWeb, generateClient } from './steps.mjs';

const targets = { client: generateClient, server: buildServer, web: buildWeb };
const names = process.argv.length > 2 ? process.argv.slice(2) : ['server', 'web'];
const unknown = names.find((name) => !Object.hasOwn(targets, name));
if (unknown) fail(new Error(`Cannot build "${unknown}". Choose from: ${Object.keys(targets).join(', ')}.`));

await install().catch(fail);
for (const name of names) await targets[name]().catch(fail);

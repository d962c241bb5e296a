// `npm start`: install, build, serve.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { install } from './install.mjs';
import { fail, root } from './project.mjs';
import { buildServer, buildWeb } from './steps.mjs';

// npm cannot pass on a `kill -9`, and a server left behind would hold the port against the next start.
const npmPid = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === npmPid) return;
  clearInterval(watch);
  process.kill(process.pid, 'SIGTERM');
}, 100).unref();

await install().then(buildServer).then(buildWeb).catch(fail);

// The command runs in this process, so that signals meant for the server reach it.
const command = join(root, 'dist/apps/cli/src/main.js');
process.argv.splice(1, 1, command, 'serve');
createRequire(import.meta.url)(command);

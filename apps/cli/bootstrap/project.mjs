import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/**
 * Lists the files under some folders of the project, as sorted paths from its root.
 * @param {string[]} folders
 * @returns {string[]}
 */
export function listFiles(folders) {
  return folders
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
        if (entry.name === 'node_modules') return [];
        const path = `${folder}/${entry.name}`;
        return entry.isDirectory() ? listFiles([path]) : [path];
      }),
    )
    .sort();
}

/**
 * @param {string} path
 * @returns {any}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(resolve(root, path), 'utf8'));
}

/**
 * Runs a Node script in the project's root. Its output is progress, so it goes to standard error.
 * @param {string} label
 * @param {string[]} nodeArguments
 * @param {Record<string, string>} [environment]
 * @returns {Promise<void>}
 */
export async function runStep(label, nodeArguments, environment = {}) {
  console.error(`${label}...`);
  const child = spawn(process.execPath, nodeArguments, {
    cwd: root,
    env: { ...process.env, ...environment },
    stdio: ['ignore', process.stderr, process.stderr],
  });
  const [exitCode] = await once(child, 'close');
  if (exitCode !== 0) throw new Error(`${label} failed. The cause is printed above.`);
}

/**
 * Ends the process with the message alone: a stack of these scripts would only bury the cause.
 * @param {Error} error
 * @returns {never}
 */
export function fail(error) {
  console.error(error.message ?? error);
  process.exit(1);
}

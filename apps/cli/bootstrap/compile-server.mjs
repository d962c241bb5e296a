import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFiles, readJson, root } from './project.mjs';
import { fingerprint } from './stamps.mjs';

const stampsPath = join(root, 'dist/.stamp');
const notShipped = /^apps\/web\/|\.(spec|d)\.ts$|\/(testing|fixtures)\//;

/**
 * Mirrors the server's sources into dist/, touching only the files that changed.
 * @returns {Promise<void>}
 */
export async function compileServer() {
  const tooling = fingerprint(['.swcrc', 'tsconfig.json', 'package-lock.json']);
  const before = existsSync(stampsPath) ? readJson(stampsPath) : {};
  const sources = listFiles(['apps', 'libs', 'eval']).filter(
    (path) => /\.(ts|json)$/.test(path) && !notShipped.test(path),
  );
  const after = Object.fromEntries(sources.map((path) => [path, tooling + fingerprint([path])]));
  const removed = Object.keys(before).filter((path) => !(path in after));
  const changed = sources.filter((path) => before[path] !== after[path] || !existsSync(outputOf(path)));
  if (removed.length + changed.length === 0) return;

  console.error('Building the server...');
  const compile = await createCompiler();
  rmSync(stampsPath, { force: true });
  for (const path of removed) rmSync(outputOf(path), { force: true });
  await Promise.all(changed.map(async (path) => writeOutput(path, await compile(join(root, path)))));
  writeFileSync(stampsPath, JSON.stringify(after));
}

/** @returns {Promise<(file: string) => Promise<string>>} */
async function createCompiler() {
  const { transformFile } = await import('@swc/core');
  const { paths } = readJson('tsconfig.json').compilerOptions;
  const options = { cwd: root, jsc: { baseUrl: root, paths } };
  return async (file) =>
    file.endsWith('.json') ? readFileSync(file, 'utf8') : (await transformFile(file, options)).code;
}

/**
 * @param {string} path
 * @param {string} code
 * @returns {void}
 */
function writeOutput(path, code) {
  mkdirSync(dirname(outputOf(path)), { recursive: true });
  writeFileSync(outputOf(path), code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
}

/**
 * @param {string} path
 * @returns {string}
 */
function outputOf(path) {
  return join(root, 'dist', path.replace(/\.ts$/, '.js'));
}

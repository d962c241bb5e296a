import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, root, runStep } from './project.mjs';

/**
 * Installs the locked dependencies unless they are there already.
 * @returns {Promise<void>}
 */
export async function install() {
  // The first releases of each line that can require() an ES module. Prisma's client refuses Node 23.
  if (!process.features.require_module || process.versions.node.startsWith('23.')) {
    throw new Error(
      `Pheromone Trails needs Node 20.19+, 22.12+, or 24 or later. This is ${process.version}.`,
    );
  }
  if (isLinked() || isInstalled()) return;
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('The dependencies are missing or out of date. Run `npm ci`.');
  // No dependency needs its install script, and some would download from outside the registry.
  await runStep('Installing dependencies', [
    npm,
    'ci',
    '--ignore-scripts',
    '--include=dev',
    '--no-audit',
    '--loglevel=error',
  ]);
}

/**
 * A linked node_modules belongs to another checkout, which an install here would empty.
 * @returns {boolean}
 */
function isLinked() {
  return lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/**
 * npm writes its record of the installed tree last, so an interrupted install has none.
 * @returns {boolean}
 */
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(root, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson('package-lock.json').packages).every(([path, wanted]) =>
    path in installed ? installed[path].version === wanted.version : path === '' || wanted.optional,
  );
}

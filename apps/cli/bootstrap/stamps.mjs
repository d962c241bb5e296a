import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './project.mjs';

/**
 * Changes whenever one of the files is edited, added or removed.
 * @param {string[]} paths
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(`${path}\0${statSync(join(root, path)).size}\0`);
  for (const path of paths) hash.update(readFileSync(join(root, path)));
  return hash.digest('hex');
}

/**
 * Runs `make` unless it last ran on the same inputs. The stamp lies inside what `make` produces, so
 * deleting the output forgets it, and it is written last, so an interrupted step runs again.
 * @param {string} stampPath
 * @param {string} inputs
 * @param {() => Promise<void>} make
 * @returns {Promise<void>}
 */
export async function unlessCurrent(stampPath, inputs, make) {
  const path = join(root, stampPath);
  if (existsSync(path) && readFileSync(path, 'utf8') === inputs) return;
  rmSync(path, { force: true });
  await make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, inputs);
}

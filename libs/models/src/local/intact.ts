import { createHash } from 'node:crypto';
import { createReadStream, type Stats } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CATALOG, filesOf, type CatalogFile, type CatalogModel } from './catalog';

/** By path, how each file looked when its hash was last found right. A read-only folder can keep no record of its own. */
const checked = new Map<string, string>();

/** It differs for a file that was copied, replaced or written to. */
export function stampOf({ size, ino, ctimeMs }: Stats): string {
  return `${size} ${ino} ${ctimeMs}`;
}

/** Where the stamp of a file that was found right is kept. */
export function recordOf(folder: string, { sha256 }: CatalogFile): string {
  return join(folder, '.checked', sha256);
}

/** Whether the folder holds the file as it was published. A file is hashed once, and again when its stamp changes. */
export async function isIntact(folder: string, file: CatalogFile): Promise<boolean> {
  const stamp = await stat(file.path).then(stampOf, () => undefined);
  if (stamp === undefined) return false;
  if (checked.get(file.path) === stamp) return true;
  const record = recordOf(folder, file);
  if ((await readFile(record, 'utf8').catch(() => '')) !== stamp) {
    const digest = createHash('sha256');
    await pipeline(createReadStream(file.path, { highWaterMark: 1 << 20 }), digest);
    if (digest.digest('hex') !== file.sha256) return false;
    await mkdir(dirname(record), { recursive: true })
      .then(() => writeFile(record, stamp))
      .catch(() => undefined);
  }
  checked.set(file.path, stamp);
  return true;
}

export async function isInstalled(
  folder: string,
  catalog: Record<string, CatalogModel> = CATALOG,
): Promise<boolean> {
  for (const file of filesOf(folder, catalog)) if (!(await isIntact(folder, file))) return false;
  return true;
}

import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { loadSnapshot, requireUnused } from '@trails/database';
import { ObjectStore, requireStore } from '@trails/features/files';
import { keyFilePath } from '@trails/features/signing';
import type { Installation } from '../serve/installation';
import { type BackupIndex, KEY_FILE, objectFile, PIECE_BYTES, tableFile } from './backup-folder';

/** Another key in that place may be all that opens another database, so it is moved aside. */
async function restoreKeys(source: string, path: string): Promise<void> {
  const keys = await readFile(source);
  if (existsSync(path)) {
    if (keys.equals(await readFile(path))) return;
    await rename(path, `${path}.replaced-${Date.now()}`);
  }
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, keys, { mode: 0o600, flush: true });
}

/** The database comes last and in one transaction, so a restore that fails can simply be run again. */
export async function restoreBackup(
  installation: Installation,
  folder: string,
  index: BackupIndex,
): Promise<void> {
  await requireUnused(installation.ownerUrl);
  const store = ObjectStore.open(installation.settings);
  for (const key of index.objectKeys)
    await requireStore(store).put(key, await readFile(join(folder, objectFile(key))));
  await restoreKeys(join(folder, KEY_FILE), keyFilePath(installation));
  await loadSnapshot(installation.ownerUrl, index, (table, rows) =>
    pipeline(
      createReadStream(join(folder, tableFile(table.name)), { highWaterMark: PIECE_BYTES }),
      createGunzip({ chunkSize: PIECE_BYTES }),
      rows,
    ),
  );
}

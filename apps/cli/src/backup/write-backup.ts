import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type Snapshot, withSnapshot } from '@trails/database';
import { ObjectStore, requireStore } from '@trails/features/files';
import { keyFilePath } from '@trails/features/signing';
import { CliError } from '../cli-error';
import type { Installation } from '../serve/installation';
import { stopRequested } from '../serve/stop-signal';
import {
  BACKUP_VERSION,
  type BackupIndex,
  filesOf,
  hashFile,
  INDEX_FILE,
  KEY_FILE,
  objectFile,
  PIECE_BYTES,
  tableFile,
} from './backup-folder';

const PRIVATE = { mode: 0o600, flush: true };

async function writeFolder(
  folder: string,
  snapshot: Snapshot,
  installation: Installation,
): Promise<BackupIndex> {
  const { migrations, tables, objectKeys } = snapshot;
  const store = ObjectStore.open(installation.settings);
  for (const name of ['tables', 'files']) await mkdir(join(folder, name));
  for (const table of tables) {
    await pipeline(
      snapshot.rows(table),
      createGzip({ level: 1, chunkSize: PIECE_BYTES }),
      createWriteStream(join(folder, tableFile(table.name)), PRIVATE),
    );
  }
  for (const key of objectKeys)
    await writeFile(join(folder, objectFile(key)), await requireStore(store).get(key), PRIVATE);
  // Read after the snapshot began, so that it has every key that the snapshot's signatures name.
  await writeFile(join(folder, KEY_FILE), await readFile(keyFilePath(installation)), PRIVATE);
  const hashes: Record<string, string> = {};
  for (const path of filesOf(snapshot)) hashes[path] = await hashFile(join(folder, path));
  const head = {
    format: 'pheromone-trails-backup',
    version: BACKUP_VERSION,
    createdAt: new Date().toISOString(),
  } as const;
  const index = { ...head, migrations, tables, objectKeys, hashes };
  await writeFile(join(folder, INDEX_FILE), JSON.stringify(index, null, 2), PRIVATE);
  return index;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A backup that was killed has left evidence where no erasure would reach it. */
async function removeDeadDrafts(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const draft = /\.partial-(?:(\d+)-)?[a-z\d]{6}$/i.exec(name);
    const isOurs = draft && ['tables', 'files'].every((part) => existsSync(join(parent, name, part)));
    if (isOurs && !(draft[1] && isRunning(Number(draft[1]))))
      await rm(join(parent, name), { recursive: true, force: true });
  }
}

/** The folder gets its name only once it is whole. */
export async function writeBackup(installation: Installation, folder: string): Promise<BackupIndex> {
  if (existsSync(folder)) throw new CliError(`${folder} exists already. Name a new folder.`);
  await mkdir(dirname(folder), { recursive: true });
  await removeDeadDrafts(dirname(folder));
  const interrupted = stopRequested().then(() =>
    Promise.reject(new CliError('Stopped. No backup was written.')),
  );
  // It may come when nothing waits for it.
  interrupted.catch(() => undefined);
  const draft = await mkdtemp(`${folder}.partial-${process.pid}-`);
  try {
    const index = await withSnapshot(installation.ownerUrl, (snapshot) =>
      Promise.race([writeFolder(draft, snapshot, installation), interrupted]),
    );
    await rename(draft, folder);
    return index;
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 5 });
  }
}

import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { CliError } from '../cli-error';

export const BACKUP_VERSION = 1;
export const INDEX_FILE = 'backup.json';
export const KEY_FILE = 'signing-keys.json';
/** Each piece of a stream is a trip to another thread, so at the usual 16 KB the trips cost more than the work. */
export const PIECE_BYTES = 2 ** 20;
export const tableFile = (name: string): string => `tables/${name}.gz`;
export const objectFile = (key: string): string => `files/${key}`;

const nameSchema = z.string().regex(/^\w+$/);
const indexSchema = z.object({
  format: z.literal('pheromone-trails-backup'),
  version: z.literal(BACKUP_VERSION),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  tables: z.array(
    z.object({ name: nameSchema, columns: z.array(nameSchema), isBinary: z.boolean().optional() }),
  ),
  objectKeys: z.array(z.uuid()),
  /** The SHA-256 of every other file, by path. */
  hashes: z.record(z.string(), z.string()),
});
export type BackupIndex = z.infer<typeof indexSchema>;

export function filesOf({ tables, objectKeys }: Pick<BackupIndex, 'tables' | 'objectKeys'>): string[] {
  return [KEY_FILE, ...tables.map(({ name }) => tableFile(name)), ...objectKeys.map(objectFile)];
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: PIECE_BYTES }), hash);
  return hash.digest('hex');
}

function readIndex(folder: string): BackupIndex {
  let content: { version?: number } | null;
  try {
    content = JSON.parse(readFileSync(join(folder, INDEX_FILE), 'utf8')) as typeof content;
  } catch {
    throw new CliError(`${folder} is not a whole backup: it has no readable ${INDEX_FILE}.`);
  }
  if (Number(content?.version) > BACKUP_VERSION)
    throw new CliError('This backup is from a newer release. Restore it with that one.');
  const index = indexSchema.safeParse(content);
  if (!index.success) throw new CliError(`The backup's ${INDEX_FILE} is damaged.`);
  return index.data;
}

/** Returns the index once every file has been checked against it. */
export async function openBackup(folder: string): Promise<BackupIndex> {
  const index = readIndex(folder);
  for (const path of filesOf(index)) {
    const hash = await hashFile(join(folder, path)).catch(() => 'missing');
    if (hash !== index.hashes[path]) throw new CliError(`The backup's ${path} is missing or damaged.`);
  }
  return index;
}

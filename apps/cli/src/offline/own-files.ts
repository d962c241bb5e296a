import {
  closeSync,
  createWriteStream,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CliError, UsageError } from '../cli-error';

const HEAD_BYTES = 100;
/** These files hold evidence or questions, so only their owner may read them. */
export const PRIVATE_MODE = 0o600;

/** The format that a bundle, a snapshot, an index or a file of recorded runs opens with. Undefined for all else. */
export function formatOfFile(path: string): string | undefined {
  try {
    if (!statSync(path).isFile()) return undefined;
    const [head, file] = [Buffer.alloc(HEAD_BYTES), openSync(path, 'r')];
    readSync(file, head);
    closeSync(file);
    return /^\uFEFF?\{"format":"([\w-]+)"/.exec(head.toString())?.[1];
  } catch {
    return undefined;
  }
}

export function readWhole(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(`${path} could not be opened: ${(error as Error).message}`);
  }
}

/** A slip of the shell must not write over evidence. */
export function requireWritable(path: string, format: string): void {
  if (!existsSync(dirname(path))) {
    throw new UsageError(`${path} could not be written: there is no folder ${dirname(path)}.`);
  }
  if (!existsSync(path) || formatOfFile(path) === format) return;
  const entry = statSync(path);
  if (!entry.isFile() || entry.size > 0)
    throw new UsageError(`${path} already holds something else. Choose another name.`);
}

/** The file appears whole or not at all. */
export async function writeWhole(
  path: string,
  content: Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(content, createWriteStream(partial, { mode: PRIVATE_MODE, flush: true }));
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new CliError(`${path} could not be written: ${(error as Error).message}`);
  }
}

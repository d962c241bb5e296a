import { closeSync, openSync, readSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Entry, openPromise } from 'yauzl';
import { CliError } from '../cli-error';

const ZIP_START = 'PK\u0003\u0004';

/** A zip's files, read from the disk as they are asked for. Nothing is unpacked there. */
export interface OpenZip {
  path: string;
  /** Without its folders. A name may come twice. */
  files: Entry[];
  stream(entry: Entry): Promise<Readable>;
  read(entry: Entry, mostBytes: number): Promise<Buffer>;
}

export function isZip(path: string): boolean {
  try {
    const [head, file] = [Buffer.alloc(ZIP_START.length), openSync(path, 'r')];
    // At a given place, so that nothing is taken from a pipe.
    readSync(file, head, { position: 0 });
    closeSync(file);
    return head.toString('latin1') === ZIP_START;
  } catch {
    return false;
  }
}

export async function withZip<Result>(
  path: string,
  work: (zip: OpenZip) => Promise<Result>,
): Promise<Result> {
  let close = (): void => undefined;
  try {
    const zip = await openPromise(path, { autoClose: false });
    close = (): void => zip.close();
    const files: Entry[] = [];
    for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith('/')) files.push(entry);
    const stream = (entry: Entry): Promise<Readable> => zip.openReadStreamPromise(entry);
    const read = async (entry: Entry, mostBytes: number): Promise<Buffer> => {
      if (entry.uncompressedSize > mostBytes)
        throw new CliError(`${path} cannot be checked: ${entry.fileName} is over ${mostBytes / 2 ** 20} MB.`);
      return buffer(await stream(entry));
    };
    return await work({ path, files, stream, read });
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw new CliError(`${path} is damaged or cut short (${(error as Error).message}).`);
  } finally {
    close();
  }
}

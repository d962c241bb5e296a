import { createGunzip } from 'node:zlib';
import { checkExpansion } from '../limits';
import type { Extraction, SourceFile } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';

/** One compressed file, or a tar archive. A gzip file does not state its size, so it is stopped at the limit. */
export async function read(file: SourceFile): Promise<Extraction> {
  const pieces: Buffer[] = [];
  const warnings: string[] = [];
  let size = 0;
  try {
    for await (const piece of createGunzip({ chunkSize: 2 ** 16 }).end(file.bytes) as AsyncIterable<Buffer>) {
      checkExpansion(file, [(size += piece.length)]);
      pieces.push(piece);
    }
  } catch (error) {
    if (error instanceof UnreadableError || size === 0) throw error;
    warnings.push(`It is damaged (${messageOf(error)}), so its end is missing.`);
  }
  const bytes = Buffer.concat(pieces.splice(0));
  if (bytes.toString('latin1', 257, 262) === 'ustar') {
    const archive = await (await import('./archive')).readArchive(file, bytes);
    return { ...archive, warnings: [...warnings, ...(archive.warnings ?? [])] };
  }
  const name = file.name.replace(/^.*[/\\]|\.gz(ip)?$/gi, '');
  return { text: '', passages: [], children: [{ name: name || 'unnamed', bytes }], warnings };
}

import { type PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';

/** Writes a zip as its files' pieces come, so that none is ever held whole. It compresses off the event loop. */
export function writeZip(
  files: Record<string, Iterable<string | Buffer> | AsyncIterable<Uint8Array>>,
): AsyncIterable<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  for (const [name, pieces] of Object.entries(files)) {
    const content = Readable.from(pieces, { objectMode: false }).on('error', fail);
    zip.addReadStream(content, name, { compressionLevel: 1 });
  }
  zip.end();
  return output;
}

import { setImmediate } from 'node:timers/promises';
import { Zip, ZipDeflate } from 'fflate';

/** Writes a zip as its files' pieces come, so that none is ever held whole. */
export async function* writeZip(
  files: Record<string, Iterable<string | Buffer>>,
): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    written.push(bytes);
  });
  for (const [name, pieces] of Object.entries(files)) {
    const file = new ZipDeflate(name, { level: 1 });
    zip.add(file);
    for (const piece of pieces) {
      file.push(Buffer.from(piece));
      yield* written.splice(0);
      await setImmediate();
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* written;
}

import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A download. The name is ours, never a user's. */
export function attachment(name: string, type: string, pieces: Pieces): StreamableFile {
  return streamed(type, pieces, `attachment; filename="${name}"`);
}

/** A reply that is written as it is sent. */
export function streamed(type: string, pieces: Pieces, disposition?: string): StreamableFile {
  const file = new StreamableFile(Readable.from(pieces), { type, disposition });
  // Nest would end the reply as if it were whole, and a cut-off export would pass for a complete one.
  return file.setErrorHandler((error, response) => void (response as unknown as Readable).destroy(error));
}

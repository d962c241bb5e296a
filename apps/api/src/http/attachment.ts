import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';

type Piece = string | Uint8Array;

/** A download that is written as it is sent. The name is ours, never a user's. */
export function attachment(
  name: string,
  type: string,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
): StreamableFile {
  const file = new StreamableFile(Readable.from(pieces), {
    type,
    disposition: `attachment; filename="${name}"`,
  });
  // Nest would end the reply as if it were whole, and a cut-off export would pass for a complete one.
  return file.setErrorHandler((error, response) => void (response as unknown as Readable).destroy(error));
}

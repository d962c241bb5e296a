import { type Client, escapeLiteral, Query } from 'pg';

/** A signature, flags and the length of an extension that Postgres never sends. They come with the first row. */
const HEADER_BYTES = 19;

/** A query with its values written into it, because `COPY` takes no parameters. */
export interface InlineQuery {
  readonly inlined: string;
}

/** Each field is in Postgres's binary form. Its memory is the driver's, so copy whatever is to be kept. */
export type TakeRow = (fields: Buffer[]) => void;

export function inline(strings: TemplateStringsArray, ...values: string[]): InlineQuery {
  return {
    inlined: strings.reduce((before, part, index) => before + escapeLiteral(values[index - 1]) + part),
  };
}

/** The closing message has a count of -1, and so no fields. No field may be null. */
function fieldsOf(row: Buffer): Buffer[] {
  let end = 2;
  return Array.from({ length: row.readInt16BE() }, () => {
    const start = end + 4;
    return row.subarray(start, (end = start + row.readInt32BE(end)));
  });
}

/**
 * The driver fetches `bytea` as hexadecimal text, at many times the cost of the bytes. `COPY` sends them as they
 * are, a row to a message. This is a plain query, since the driver allows no stream on a pipelined connection.
 */
export function copyRows(client: Client, { inlined }: InlineQuery, take: TakeRow): Promise<void> {
  return new Promise((resolve, reject) => {
    let start = HEADER_BYTES;
    let failure: Error | undefined;
    const handleCopyData = ({ chunk }: { chunk: Buffer }): void => {
      try {
        const fields = fieldsOf(chunk.subarray(start));
        start = 0;
        if (fields.length > 0 && !failure) take(fields);
      } catch (error) {
        // Thrown from here, it would come out of the socket's listener and end the process.
        failure ??= error as Error;
      }
    };
    const query = Object.assign(new Query(`COPY (${inlined}) TO STDOUT (FORMAT binary)`), { handleCopyData });
    client
      .query(query)
      .on('error', reject)
      .on('end', () => (failure ? reject(failure) : resolve()));
  });
}

import { type ClientBase, escapeLiteral } from 'pg';
import { to as copyTo } from 'pg-copy-streams';

/** A signature, flags and the length of an extension that Postgres never sends. */
const HEADER_BYTES = 19;

/** A query with its values written into it, because `COPY` takes no parameters. */
export interface InlineQuery {
  readonly inlined: string;
}

/** Each field is in Postgres's binary form, in the pieces in which it arrived. */
export type TakeRow = (fields: Buffer[][]) => void;

export function inline(strings: TemplateStringsArray, ...values: string[]): InlineQuery {
  return {
    inlined: strings.reduce((before, part, index) => before + escapeLiteral(values[index - 1]) + part),
  };
}

/** Yields how many bytes it needs next. The closing row has a count of -1. No field may be null. */
function* parseRows(take: TakeRow): Generator<number, void, Buffer[]> {
  yield HEADER_BYTES;
  for (let count; (count = Buffer.concat(yield 2).readInt16BE()) >= 0;) {
    const fields: Buffer[][] = [];
    while (fields.length < count) fields.push(yield Buffer.concat(yield 4).readInt32BE());
    take(fields);
  }
}

/** A query fetches `bytea` as hexadecimal text, at many times the cost of the bytes. `COPY` sends them as they are. */
export async function copyRows(client: ClientBase, { inlined }: InlineQuery, take: TakeRow): Promise<void> {
  const parser = parseRows(take);
  let [step, pieces, length] = [parser.next(), [] as Buffer[], 0];
  for await (let rest of client.query(
    copyTo(`COPY (${inlined}) TO STDOUT (FORMAT binary)`),
  ) as AsyncIterable<Buffer>) {
    while (!step.done) {
      const piece = rest.subarray(0, step.value - length);
      rest = rest.subarray(piece.length);
      pieces.push(piece);
      if ((length += piece.length) < step.value) break;
      [step, pieces, length] = [parser.next(pieces), [], 0];
    }
  }
}

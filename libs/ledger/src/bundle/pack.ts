import { createHash } from 'node:crypto';

/** Base64 has no padding at this size, and no string grows with the case. */
const PIECE_BYTES = 3 * 2 ** 18;
const NEWLINE = 10;

export class PackError extends Error {}

export interface Pack {
  header: unknown;
  /** Encoded, in the order of their documents' ids. */
  segments: Uint8Array[];
  /** Whether the last line is the hash of all before it. */
  intact: boolean;
}

/**
 * Run bundles and snapshots are JSON Lines: a header, the pieces of each document's segment, and
 * the SHA-256 of those lines.
 */
export function* writePack(header: object, segments: ReadonlyMap<string, Uint8Array>): Generator<string> {
  const digest = createHash('sha256');
  const line = (value: object): string => {
    const text = JSON.stringify(value);
    digest.update(text);
    return `${text}\n`;
  };
  yield line(header);
  for (const documentId of [...segments.keys()].sort()) {
    const bytes = segments.get(documentId)!;
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      yield line({ documentId, segment: toBase64(bytes.subarray(start, start + PIECE_BYTES)) });
    }
  }
  yield line({ sha256: digest.copy().digest('hex') });
}

export function readPack(bytes: Uint8Array): Pack {
  const digest = createHash('sha256');
  const pieces = new Map<unknown, Buffer[]>();
  const pack: Pack = { header: undefined, segments: [], intact: false };
  let number = 0;
  for (const text of linesOf(bytes)) {
    const value = parseLine(text, ++number);
    pack.intact = text === JSON.stringify({ sha256: digest.copy().digest('hex') });
    digest.update(text);
    if (number === 1) pack.header = value;
    else if (typeof value.segment === 'string') {
      if (!pieces.has(value.documentId)) pieces.set(value.documentId, []);
      pieces.get(value.documentId)!.push(Buffer.from(value.segment, 'base64'));
    }
  }
  return { ...pack, segments: Array.from(pieces.values(), (parts) => Buffer.concat(parts)) };
}

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
}

/** A byte order mark, carriage returns and empty lines are not content: mail and editors add them. */
function* linesOf(bytes: Uint8Array): Generator<string> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 0; start < buffer.length;) {
    const found = buffer.indexOf(NEWLINE, start);
    const end = found < 0 ? buffer.length : found;
    const text = buffer.toString('utf8', start, end).replace(/^\uFEFF|\r$/g, '');
    if (text !== '') yield text;
    start = end + 1;
  }
}

function parseLine(text: string, number: number): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    throw new PackError(`Line ${number} is damaged or cut short.`);
  }
}

import type { SourceFile } from './types';
import { UnreadableError } from './unreadable-error';

export const MEGABYTE = 2 ** 20;

/** Below this, an inline image is a logo or a spacer. It stays in the original, and is not a document. */
export const ORNAMENT_BYTES = 10_000;

export const LIMITS = {
  fileBytes: 200 * MEGABYTE,
  pages: 5000,
  imagePixels: 200_000_000,
  /** Archives and messages inside one another. */
  depth: 8,
  markupDepth: 2000,
  /** What one archive, workbook or Word file may hold once it is unpacked. */
  unpackedBytes: 1024 * MEGABYTE,
  /** What an upload may expand to in all, through every level: this many times its size, or the floor. */
  expansionFactor: 200,
  expansionFloorBytes: 256 * MEGABYTE,
  expansionCeilingBytes: 4096 * MEGABYTE,
};

/** Each file counts as at least this much, so that the allowance bounds their number too. */
const ENTRY_BYTES = 8192;

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE).toLocaleString('en')} MB`;
}

export function checkFileSize(sizeBytes: number): void {
  if (sizeBytes <= LIMITS.fileBytes) return;
  throw new UnreadableError(
    'too-large',
    `The file is over the limit of ${megabytes(LIMITS.fileBytes)}. Split it.`,
  );
}

export function checkMarkupDepth(depth: number): void {
  if (depth <= LIMITS.markupDepth) return;
  throw new UnreadableError('too-large', `Its markup is nested more than ${LIMITS.markupDepth} levels deep.`);
}

/** Returns what is left of the file's allowance once it has expanded to entries of these sizes. */
export function checkExpansion({ bytes, nesting }: SourceFile, entrySizes: number[]): number {
  const scaled = Math.max(LIMITS.expansionFloorBytes, bytes.length * LIMITS.expansionFactor);
  const allowance = nesting?.allowanceBytes ?? Math.min(scaled, LIMITS.expansionCeilingBytes);
  const total = entrySizes.reduce((sum, size) => sum + Math.max(size, ENTRY_BYTES), 0);
  const limit = Math.min(allowance, LIMITS.unpackedBytes);
  if (total <= limit) return allowance - total;
  throw new UnreadableError(
    'too-large',
    `It would expand to ${megabytes(total)} in ${entrySizes.length} files, over its limit of ${megabytes(limit)}. ` +
      'Unpack it and add the parts.',
  );
}

/** Names the files inside a file, and shares what is left of its allowance among those that can expand too. */
export function nest(
  parent: SourceFile,
  children: SourceFile[],
  expands: (file: SourceFile) => boolean,
): SourceFile[] {
  if (children.length === 0) return [];
  const depth = (parent.nesting?.depth ?? 0) + 1;
  if (depth > LIMITS.depth) {
    throw new UnreadableError(
      'too-large',
      `It holds files more than ${LIMITS.depth} levels deep. Unpack it and add the parts.`,
    );
  }
  const left = checkExpansion(
    parent,
    children.map(({ bytes }) => bytes.length),
  );
  const weights = children.map((child) => (expands(child) ? child.bytes.length : 0));
  const totalWeight = weights.reduce((sum, weight) => sum + weight, 1);
  return children.map(({ name, bytes }, index) => ({
    name: `${parent.name}/${name}`,
    bytes,
    nesting: { depth, allowanceBytes: Math.floor((left * weights[index]) / totalWeight) },
  }));
}

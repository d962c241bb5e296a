import { formatOf, rankOf } from './formats';
import type { SourceFile } from './types';
import { UnreadableError } from './unreadable-error';

/** Of several names for the same bytes, one for each format: the most telling first, whatever their order. */
export function namesToReadBy(bytes: Uint8Array, names: string[]): string[] {
  const byRank = new Map(
    names
      .toSorted()
      .reverse()
      .map((name) => [rankOf(formatOf({ name, bytes })), name]),
  );
  return [...byRank].sort(([left], [right]) => left - right).map(([, name]) => name);
}

/** Reads the bytes by the first of those names that works. If none does, it fails as the first did. */
export async function readByNames<Result>(
  file: Omit<SourceFile, 'name'>,
  names: string[],
  read: (file: SourceFile) => Promise<Result>,
): Promise<Result> {
  const failures: UnreadableError[] = [];
  for (const name of namesToReadBy(file.bytes, names)) {
    try {
      return await read({ ...file, name });
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      failures.push(error);
    }
  }
  throw failures[0];
}

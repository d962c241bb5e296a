import type { Transfer } from '../building/transfer';
import type { Corpus } from '../corpus';
import { GAP_PAUSE, gapBefore, hasCapital, wordOf } from '../text/tokens';
import type { NameDictionary } from './name-dictionary';

/** Whether the word after the name from `start` up to `end` is its acronym: "Protectors of Kronos (POK)". */
export function definesAcronym({ tokens, words }: Corpus, start: number, end: number): boolean {
  if (end - start < 2 || !hasCapital(tokens[end]) || gapBefore(tokens[end]) !== GAP_PAUSE) return false;
  const letters = words[wordOf(tokens[end])];
  if (letters.length < 3 || letters.length > end - start) return false;
  let matched = 0;
  for (let at = start; at < end; at++) {
    if (words[wordOf(tokens[at])][0] === letters[matched]) matched++;
    else if (hasCapital(tokens[at])) return false;
  }
  return matched === letters.length;
}

/** Counts the definitions of acronyms, and makes one name of each pair. */
export class Acronyms {
  /** By acronym, how often each long form defines it. */
  private definitions = new Map<number, Map<number, number>>();

  count(acronym: number, name: number, gain: number): void {
    const counts = this.definitions.get(acronym) ?? new Map<number, number>();
    this.definitions.set(acronym, counts.set(name, (counts.get(name) ?? 0) + gain));
  }

  transfer(state: Transfer): void {
    const entries = state.json(
      Array.from(this.definitions, ([acronym, counts]) => [acronym, [...counts]] as const),
    );
    this.definitions = new Map(entries.map(([acronym, counts]) => [acronym, new Map(counts)]));
  }

  /** An acronym with rival meanings stays a name of its own, unless one of them has a clear majority. */
  mergeIn(dictionary: NameDictionary): void {
    for (const [acronym, counts] of this.definitions) {
      const total = [...counts.values()].reduce((sum, count) => sum + count);
      for (const [name, count] of counts) if (2 * count > total) dictionary.merge(acronym, name);
    }
  }
}

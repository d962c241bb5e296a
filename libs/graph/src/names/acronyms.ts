import type { Corpus } from '../corpus';
import { GAP_PAUSE, gapBefore, hasCapital, wordOf } from '../text/tokens';
import type { NameDictionary } from './name-dictionary';

/** Collects definitions such as "Protectors of Kronos (POK)", and makes one name of each pair. */
export class Acronyms {
  /** By acronym, how often each long form defines it. */
  private readonly definitions = new Map<number, Map<number, number>>();

  constructor(
    private readonly corpus: Corpus,
    private readonly dictionary: NameDictionary,
  ) {}

  /** Looks at the word that follows the name from `start` up to `end`. */
  consider(fragment: number, name: number, start: number, end: number): void {
    const { tokens, words } = this.corpus;
    if (end - start < 2 || !hasCapital(tokens[end]) || gapBefore(tokens[end]) !== GAP_PAUSE) return;
    const letters = words[wordOf(tokens[end])];
    if (letters.length < 3 || letters.length > end - start) return;
    let matched = 0;
    for (let at = start; at < end; at++) {
      if (words[wordOf(tokens[at])][0] === letters[matched]) matched++;
      else if (hasCapital(tokens[at])) return;
    }
    if (matched < letters.length) return;
    const acronym = this.dictionary.learn(fragment, end, end + 1);
    const counts = this.definitions.get(acronym) ?? new Map<number, number>();
    this.definitions.set(acronym, counts.set(name, (counts.get(name) ?? 0) + 1));
  }

  /** An acronym with rival meanings stays a name of its own, unless one of them has a clear majority. */
  merge(): void {
    for (const [acronym, counts] of this.definitions) {
      const total = [...counts.values()].reduce((sum, count) => sum + count);
      for (const [name, count] of counts) if (2 * count > total) this.dictionary.merge(acronym, name);
    }
  }
}

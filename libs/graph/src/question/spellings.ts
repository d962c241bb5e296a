import { compareText } from '../canonical-json';
import { NO_TERM, type Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { HEADING, ZONES } from '../segment/segment';
import { WEIGHT_BITS } from '../sparse-rows';
import { hasCapital, wordOf } from '../text/tokens';
import { UNKNOWN_WORD } from '../vocabulary';

export interface Spelling {
  term: number;
  /** Folded. */
  word: string;
  /** As the evidence writes it. */
  text: string;
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** One letter is much of a shorter word, so there only a doubled letter may differ. */
const SHORTEST_EDITED = 5;
const LONGEST_EDITED = 24;
const HOLDERS_READ = 5;
const MOST_COMPLETIONS = 24;

/** The commonest name in the case that is one slip of the hand from a folded word. */
export function nearestName(corpus: Corpus, terms: Postings, word: string): Spelling | undefined {
  if (word.length > LONGEST_EDITED) return undefined;
  return slipsOf(word)
    .flatMap((slip) => asName(corpus, terms, corpus.wordNumber(slip)) ?? [])
    .sort((left, right) => terms.frequency(right.term) - terms.frequency(left.term))
    .at(0);
}

/** The commonest terms of the words that begin so. It reads the whole vocabulary, so only a star asks for it. */
export function completionsOf(corpus: Corpus, terms: Postings, prefix: string): number[] {
  const found: number[] = [];
  for (let term = 0; term < corpus.termCount; term++) {
    if (corpus.terms[term].startsWith(prefix) && terms.frequency(term) > 0) found.push(term);
  }
  const commonestFirst = (left: number, right: number): number =>
    terms.frequency(right) - terms.frequency(left) || compareText(corpus.terms[left], corpus.terms[right]);
  return found.sort(commonestFirst).slice(0, MOST_COMPLETIONS);
}

function slipsOf(word: string): string[] {
  const slips = new Set<string>();
  for (let at = 0; at <= word.length; at++) {
    const [head, letter, tail] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    slips.add(head + letter + letter + tail);
    if (tail.startsWith(letter)) slips.add(head + tail);
    if (word.length < SHORTEST_EDITED) continue;
    slips.add(head + tail).add(head + tail.charAt(0) + letter + tail.slice(1));
    for (const other of LETTERS) slips.add(head + other + tail).add(head + other + letter + tail);
  }
  slips.delete(word);
  return [...slips];
}

/** The vocabulary holds other versions' words too, so the word is looked for in this version's own text. */
function asName(corpus: Corpus, terms: Postings, word: number): Spelling | undefined {
  const term = word === UNKNOWN_WORD ? NO_TERM : corpus.termOfWord[word];
  if (term === NO_TERM) return undefined;
  let text: string | undefined;
  for (const cell of terms.holders(term).subarray(0, HOLDERS_READ)) {
    const fragment = cell >> WEIGHT_BITS;
    for (let at = corpus.zoneStart(fragment, HEADING); at < corpus.zoneStart(fragment, ZONES); at++) {
      if (wordOf(corpus.tokens[at]) !== word) continue;
      if (!hasCapital(corpus.tokens[at]) && text === undefined) return undefined;
      text ??= corpus.spell(fragment, at, at + 1);
    }
  }
  return text === undefined ? undefined : { term, word: corpus.words[word], text };
}

import type { Corpus } from '../corpus';
import { CONTEXT, HEADING, VARIANTS, ZONES } from '../segment/segment';
import { GAP_SENTENCE, gapBefore, TOKEN_SHIFT, wordOf } from '../text/tokens';
import type { TypedWord } from './wording';

/** Whether a word of the corpus, by its number, is the one wanted. */
export type WordTest = (word: number) => boolean;

/** The vocabulary keeps "US" apart from "us", and a search does not. */
export function numbersOf(corpus: Corpus, word: string): number[] {
  return [corpus.wordNumber(word), corpus.wordNumber(word.toUpperCase())];
}

export function sameWord(corpus: Corpus, { word }: TypedWord): WordTest {
  const [plain, capitals] = numbersOf(corpus, word);
  return (other) => other === plain || other === capitals;
}

export function sameTerm(corpus: Corpus, typed: TypedWord): WordTest {
  const term = corpus.termNumber(typed.term);
  return typed.term ? (other) => corpus.termOfWord[other] === term : sameWord(corpus, typed);
}

/** `isWanted` is by word, and no function, because this may read every token of a case. */
export function holdsWord(corpus: Corpus, fragment: number, isWanted: Uint8Array): boolean {
  const { tokens } = corpus;
  const shift = TOKEN_SHIFT;
  const end = corpus.zoneStart(fragment, ZONES);
  for (let at = corpus.zoneStart(fragment, HEADING); at < end; at++)
    if (isWanted[tokens[at] >> shift] === 1) return true;
  return false;
}

/** `broken` where the words follow each other only across the end of a line, a cell or a sentence. */
export function findSequence(
  corpus: Corpus,
  fragment: number,
  words: WordTest[],
): 'whole' | 'broken' | 'absent' {
  const { tokens } = corpus;
  const [first, last] = [words[0], corpus.zoneStart(fragment, VARIANTS) - words.length];
  let found: 'broken' | 'absent' = 'absent';
  for (let at = corpus.zoneStart(fragment, HEADING); at <= last; at++) {
    if (!first(wordOf(tokens[at]))) continue;
    let [length, isBroken] = [1, false];
    for (; length < words.length && words[length](wordOf(tokens[at + length])); length++)
      isBroken ||= gapBefore(tokens[at + length]) === GAP_SENTENCE;
    if (length < words.length) continue;
    if (!isBroken) return 'whole';
    found = 'broken';
  }
  return found;
}

/** Whether all the words stand, in any order, with at most `distance` others among them. */
export function standNear(corpus: Corpus, fragment: number, words: WordTest[], distance: number): boolean {
  const { tokens } = corpus;
  const latest = words.map(() => -Infinity);
  for (
    let at = corpus.zoneStart(fragment, HEADING), end = corpus.zoneStart(fragment, CONTEXT);
    at < end;
    at++
  ) {
    // A word that was typed twice must stand there twice, so it takes the place that has waited longest.
    let place = -1;
    for (let each = 0; each < words.length; each++)
      if (words[each](wordOf(tokens[at])) && (place < 0 || latest[each] < latest[place])) place = each;
    if (place < 0) continue;
    latest[place] = at;
    if (at - Math.min(...latest) < words.length + distance) return true;
  }
  return false;
}

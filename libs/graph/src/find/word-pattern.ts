import type { Steps } from '../building/steps';
import type { Corpus } from '../corpus';
import { editDistance, usualEdits } from './edit-distance';

/** Words that are told by their letters: those with a prefix, or those spelled nearly alike. */
export interface WordPattern {
  word: string;
  /** How many of the word's letters a match may lack. */
  edits: number;
  /** A match may go on after the word. */
  isOpenEnded?: boolean;
  /** How far a folded word is from what was typed. Undefined where it does not match. */
  distanceTo(word: string): number | undefined;
}

export function prefixPattern(word: string): WordPattern {
  return {
    word,
    edits: 0,
    isOpenEnded: true,
    distanceTo: (other) => (other.startsWith(word) ? 0 : undefined),
  };
}

export function fuzzyPattern(word: string, edits = usualEdits(word.length)): WordPattern {
  const distanceTo = (other: string): number | undefined => {
    const distance = editDistance(word, other, edits);
    return distance <= edits ? distance : undefined;
  };
  return { word, edits, distanceTo };
}

const WORDS_PER_STEP = 4096;
/** By word, a bit for each letter that it holds. They rule out most words without a look at them. */
const letterSets = new WeakMap<Corpus, Int32Array>();

function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) & 31);
  return letters;
}

function hasAtMost(bits: number, count: number): boolean {
  for (let dropped = 0; dropped < count; dropped++) bits &= bits - 1;
  return bits === 0;
}

function scan(
  { words }: Corpus,
  sets: Int32Array,
  pattern: WordPattern,
  start: number,
  found: Map<number, number>,
): void {
  const { edits, isOpenEnded } = pattern;
  const wanted = lettersOf(pattern.word);
  for (let word = start, end = Math.min(start + WORDS_PER_STEP, sets.length); word < end; word++) {
    const letters = (sets[word] ||= lettersOf(words[word]));
    if (!hasAtMost(wanted & ~letters, edits) || !(isOpenEnded || hasAtMost(letters & ~wanted, edits)))
      continue;
    // The vocabulary keeps capitals only in a few short acronyms.
    const distance = pattern.distanceTo(words[word].length > 3 ? words[word] : words[word].toLowerCase());
    if (distance !== undefined) found.set(word, distance);
  }
}

/** The numbers of the words that match, each with its distance. */
export function* wordsMatching(corpus: Corpus, pattern: WordPattern): Steps<Map<number, number>> {
  if (!letterSets.has(corpus)) letterSets.set(corpus, new Int32Array(corpus.wordCount));
  const found = new Map<number, number>();
  for (let start = 1; start < corpus.wordCount; start += WORDS_PER_STEP) {
    scan(corpus, letterSets.get(corpus)!, pattern, start, found);
    yield;
  }
  return found;
}

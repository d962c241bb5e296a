import type { Steps } from '../building/steps';
import type { Corpus } from '../corpus';
import { editDistance, usualEdits } from './edit-distance';

/** Words that are told by their letters: those with a prefix, or those spelled nearly alike. */
export interface WordPattern {
  word: string;
  /** How many of the word's letters a match may lack. */
  edits: number;
  /** How far a folded word is from what was typed. Undefined where it does not match. */
  distanceTo(word: string): number | undefined;
}

export function prefixPattern(word: string): WordPattern {
  return { word, edits: 0, distanceTo: (other) => (other.startsWith(word) ? 0 : undefined) };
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

/** The numbers of the words that match, each with its distance. */
export function* wordsMatching(corpus: Corpus, pattern: WordPattern): Steps<Map<number, number>> {
  if (!letterSets.has(corpus)) letterSets.set(corpus, new Int32Array(corpus.wordCount));
  const [sets, wanted, found] = [letterSets.get(corpus)!, lettersOf(pattern.word), new Map<number, number>()];
  const scan = (start: number, end: number): void => {
    for (let word = start; word < end; word++) {
      let lacking = wanted & ~(sets[word] ||= lettersOf(corpus.words[word]));
      for (let edit = 0; edit < pattern.edits; edit++) lacking &= lacking - 1;
      const distance = lacking === 0 ? pattern.distanceTo(corpus.words[word].toLowerCase()) : undefined;
      if (distance !== undefined) found.set(word, distance);
    }
  };
  for (let start = 1; start < corpus.wordCount; start += WORDS_PER_STEP) {
    scan(start, Math.min(start + WORDS_PER_STEP, corpus.wordCount));
    yield;
  }
  return found;
}

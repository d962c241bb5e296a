import type { MatchMode } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { Corpus } from '../corpus';
import { usualEdits } from '../find/edit-distance';
import { numbersOf } from '../find/token-tests';
import { fuzzyPattern, wordsMatching } from '../find/word-pattern';
import { UNKNOWN_WORD } from '../vocabulary';
import { spellingsOf } from './sought';

/** The values sought, word by word, so that one pass over the evidence finds them all. */
export interface Branch {
  next?: Map<string, Branch>;
  /** The values that end here. */
  ends?: { value: number; isInverted?: boolean }[];
}

export interface ValueTree {
  root: Branch;
  /** By a word of the corpus: the words of values that it may stand for, and how many letters differ. */
  readings: ([word: string, edits: number][] | undefined)[];
}

const SHORTEST_NEAR_NUMBER = 6;

/** Nearly any short number is one digit from another. */
const editsAllowed = (word: string): number =>
  /\d/.test(word)
    ? Number(word.length >= SHORTEST_NEAR_NUMBER)
    : word.length < 4
      ? 0
      : usualEdits(word.length);

export function* plantValues(corpus: Corpus, values: readonly string[], mode: MatchMode): Steps<ValueTree> {
  const tree: ValueTree = { root: {}, readings: new Array<undefined>(corpus.wordCount).fill(undefined) };
  const seen = new Set<string>();
  for (const [value, text] of values.entries()) {
    for (const { words, isInverted } of spellingsOf(text, mode)) {
      let branch = tree.root;
      for (const word of words) {
        const next = (branch.next ??= new Map<string, Branch>());
        if (!next.has(word)) next.set(word, {});
        branch = next.get(word)!;
        if (seen.has(word)) continue;
        seen.add(word);
        const edits = mode === 'near' ? editsAllowed(word) : 0;
        const numbers =
          edits > 0
            ? yield* wordsMatching(corpus, fuzzyPattern(word, edits))
            : new Map(numbersOf(corpus, word).map((number) => [number, 0]));
        for (const [number, distance] of numbers)
          if (number !== UNKNOWN_WORD) (tree.readings[number] ??= []).push([word, distance]);
      }
      (branch.ends ??= []).push({ value, isInverted });
    }
    yield;
  }
  return tree;
}

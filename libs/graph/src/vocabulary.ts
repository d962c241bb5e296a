import { IntList } from './int-list';
import type { Segment } from './segment/segment';
import { STOP_WORDS } from './text/stop-words';
import type { TokenizedText } from './text/tokenizer';

export const NO_TERM = -1;

/** One numbering of the words and terms of all segments. */
export interface Vocabulary {
  wordNumbers: Map<string, number>;
  termNumbers: Map<string, number>;
  /** Each word's term, or `NO_TERM` for a stop word. One last entry stands for any word that the case lacks. */
  termOfWord: Int32Array;
  /** The number of each segment's words, one segment after another. */
  segmentWords: Int32Array;
}

export function learnVocabulary(segments: Segment[]): Vocabulary {
  const [wordNumbers, termNumbers] = [new Map<string, number>(), new Map<string, number>()];
  const [termOfWord, segmentWords] = [new IntList(), new IntList()];
  for (const segment of segments) {
    segment.terms.forEach((term, at) => {
      const number = numberFor(wordNumbers, wordKey(segment, at));
      if (number === termOfWord.length) termOfWord.push(term ? numberFor(termNumbers, term) : NO_TERM);
      segmentWords.push(number);
    });
  }
  termOfWord.push(NO_TERM);
  return { wordNumbers, termNumbers, termOfWord: termOfWord.toArray(), segmentWords: segmentWords.toArray() };
}

/** "US" folds to a stop word but is not one, so it needs a number of its own. */
export function wordKey({ words, terms, spellings }: TokenizedText, at: number): string {
  const word = words[at];
  return word.length <= 3 && terms[at] !== '' && STOP_WORDS.has(word) ? spellings[at] : word;
}

function numberFor(numbers: Map<string, number>, key: string): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

import { crc32 } from 'node:zlib';
import type { Fragment } from '@trails/contracts';
import { nameKey, withoutPause } from '@trails/graph';
import type { Work } from '../off-loop';

const RUN_WORDS = 4;
const MOST_FILTER_BYTES = 2 ** 26;

/** All of a fragment that is words of its document, such as the heading or sheet in its locator. */
export function textsOf({ text, title, source, recipients = [], locator }: Fragment): string[] {
  return [text, title, source, ...recipients, ...Object.values(locator)].filter(
    (part) => typeof part === 'string',
  );
}

/** "O’Neill" and "KV-4410" are one word each to the graph, but a half of one gives it away too. */
function keyOfParts(text: string): string {
  return nameKey(text.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' | '));
}

/** A checksum for every run of a few words, or for each word of a shorter phrase. */
function checksumsOf(words: string[], length: number): number[] {
  return words.slice(length - 1).map((_, start) => crc32(words.slice(start, start + length).join(' ')));
}

type Finder = (phrase: string) => boolean;

function* finderBy(keyOf: (text: string) => string, texts: string[]): Work<Finder> {
  // A bit for each checksum. All that people wrote is asked about, and little of it can be worth a scan.
  const seen = new Uint8Array(
    Math.min(
      MOST_FILTER_BYTES,
      texts.reduce((sum, { length }) => sum + length, 64),
    ),
  );
  const keys: string[] = [];
  for (const text of texts) {
    const key = keyOf(text);
    const words = key.split(' ');
    for (const length of [1, RUN_WORDS])
      for (const sum of checksumsOf(words, length)) seen[(sum >>> 3) % seen.length] |= 1 << (sum & 7);
    keys.push(key);
    yield;
  }
  const folded = ` ${keys.join(' \n ')} `;
  const answers = new Map<string, boolean>();
  const holds = (key: string): boolean => {
    const words = key.split(' ');
    const sums = checksumsOf(words, words.length < RUN_WORDS ? 1 : RUN_WORDS);
    return (
      key !== '' &&
      sums.every((sum) => seen[(sum >>> 3) % seen.length] & (1 << (sum & 7))) &&
      folded.includes(` ${key} `)
    );
  };
  return (phrase) => {
    if (!answers.has(phrase)) answers.set(phrase, holds(keyOf(phrase)));
    return answers.get(phrase) === true;
  };
}

/** Makes what tells whether any of the texts holds a phrase. It compares words as the graph compares names, whole and in parts. */
export function* indexPhrases(texts: string[]): Work<Finder> {
  const distinct = [...new Set(texts)];
  const [whole, inParts] = [yield* finderBy(nameKey, distinct), yield* finderBy(keyOfParts, distinct)];
  return (phrase) => whole(phrase) || inParts(phrase);
}

/** As `indexPhrases`, for a few short texts. */
export function phraseFinder(texts: string[]): Finder {
  return withoutPause(indexPhrases(texts));
}

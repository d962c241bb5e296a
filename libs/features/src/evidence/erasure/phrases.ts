import { crc32 } from 'node:zlib';
import type { Fragment } from '@trails/contracts';
import { nameKey } from '@trails/graph';

const RUN_WORDS = 4;

/** All of a fragment that is words of its document, such as the heading or sheet in its locator. */
export function textsOf({ text, title, source, recipients = [], locator }: Fragment): string[] {
  return [text, title, source, ...recipients, ...Object.values(locator)].filter(
    (part) => typeof part === 'string',
  );
}

/** The sorted checksums of every run of a few words. */
function indexRuns(keys: string[]): Uint32Array {
  const parts = keys.map((key) => {
    const words = key.split(' ');
    const length = Math.max(0, words.length - RUN_WORDS + 1);
    return Uint32Array.from({ length }, (_, start) => crc32(words.slice(start, start + RUN_WORDS).join(' ')));
  });
  const runs = new Uint32Array(parts.reduce((total, part) => total + part.length, 0));
  parts.reduce((offset, part) => (runs.set(part, offset), offset + part.length), 0);
  return runs.sort();
}

function isAmong(sorted: Uint32Array, value: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

/** Tells whether any of the texts holds a phrase, comparing words as the graph compares names, whole and in parts. */
export function phraseFinder(texts: string[]): (phrase: string) => boolean {
  const [whole, inParts] = [finderBy(nameKey, texts), finderBy(keyOfParts, texts)];
  return (phrase) => whole(phrase) || inParts(phrase);
}

/** "O’Neill" and "KV-4410" are one word each to the graph, but a half of one gives it away too. */
function keyOfParts(text: string): string {
  return nameKey(text.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' | '));
}

function finderBy(keyOf: (text: string) => string, texts: string[]): (phrase: string) => boolean {
  let keys: string[] | undefined;
  let folded: string | undefined;
  let runs: Uint32Array | undefined;
  const answers = new Map<string, boolean>();
  const holds = (key: string): boolean => {
    keys ??= texts.map((text) => keyOf(text));
    // All that people wrote is asked about, a few words at a time, and few of those can be worth a scan.
    const asked = indexRuns([key]);
    if (asked.some((run) => !isAmong((runs ??= indexRuns(keys ?? [])), run))) return false;
    folded ??= keys.map((each) => ` ${each} `).join('\n');
    return key !== '' && folded.includes(` ${key} `);
  };
  return (phrase) => {
    if (!answers.has(phrase)) answers.set(phrase, holds(keyOf(phrase)));
    return answers.get(phrase) === true;
  };
}

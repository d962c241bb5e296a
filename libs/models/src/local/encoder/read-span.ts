import type { Encoder } from './encoder';

/** The words of a passage that answer, as offsets into it, and the log-odds that they do. */
export type Span = [start: number, end: number, logOdds: number];

const MOST_QUESTION_TOKENS = 64;
const MOST_TOKENS = 320;
const LONGEST_ANSWER_TOKENS = 30;

/** Runs a SQuAD 2.0 reader. It scores each token as a start and as an end, and its first token for "no answer". */
export async function readSpan(encoder: Encoder, question: string, passage: string): Promise<Span> {
  const [opening, separator] = encoder.markers;
  const ids = [opening, ...encoder.idsOf(question).slice(0, MOST_QUESTION_TOKENS), separator, separator];
  const first = ids.length;
  // The tokenizer gives no offsets, so the passage is fed to it word by word.
  const words: { start: number; end: number }[] = [];
  for (const { 0: word, index } of passage.matchAll(/\S+/g)) {
    if (ids.length >= MOST_TOKENS) break;
    for (const id of encoder.idsOf(` ${word}`).slice(0, MOST_TOKENS - ids.length)) {
      ids.push(id);
      words.push({ start: index, end: index + word.length });
    }
  }
  if (words.length === 0) return [0, 0, -Number.MAX_SAFE_INTEGER];
  ids.push(separator);
  const scores = await encoder.runTokens({ ids, types: ids.map(() => 0) });
  let best = { start: 0, end: 0, score: -Infinity };
  for (let start = 0; start < words.length; start++) {
    for (let end = start; end < Math.min(words.length, start + LONGEST_ANSWER_TOKENS); end++) {
      const score = scores[2 * (first + start)] + scores[2 * (first + end) + 1];
      if (score > best.score) best = { start, end, score };
    }
  }
  return [words[best.start].start, words[best.end].end, best.score - scores[0] - scores[1]];
}

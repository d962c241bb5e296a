import type { Encoder } from './encoder';

/** How likely a name is to be no name, of something else, a person's, an organisation's or a place's. */
export type NameKinds = [none: number, other: number, person: number, organisation: number, place: number];

/** CoNLL-2003's labels: one for no name, then "begins" and "continues" for each kind. */
const LABELS = 9;
const TOKENS_AROUND = 40;
const MOST_NAME_TOKENS = 24;

/** Runs a tagger on a name where it first stands in a sentence, and averages over the name's words. */
export async function tagName(encoder: Encoder, name: string, sentence: string): Promise<NameKinds> {
  const start = Math.max(0, sentence.indexOf(name));
  const [opening, separator] = encoder.markers;
  const ids = [opening, ...encoder.idsOf(sentence.slice(0, start)).slice(-TOKENS_AROUND)];
  // It was trained on the first token of each word.
  const firsts: number[] = [];
  for (const word of name.split(' ')) {
    const own = encoder.idsOf(word).slice(0, MOST_NAME_TOKENS);
    if (own.length > 0) firsts.push(ids.push(...own) - own.length);
  }
  ids.push(...encoder.idsOf(sentence.slice(start + name.length)).slice(0, TOKENS_AROUND), separator);
  const logits = await encoder.runTokens({ ids, types: ids.map(() => 0) });
  const kinds: NameKinds = [0, 0, 0, 0, 0];
  for (const token of firsts) {
    const odds = Array.from(logits.subarray(token * LABELS, (token + 1) * LABELS), Math.exp);
    const total = odds.reduce((sum, each) => sum + each);
    odds.forEach((each, label) => (kinds[(label + 1) >> 1] += each / total / firsts.length));
  }
  return kinds;
}

import type { Corpus } from '../corpus';
import { HEADING, RECORD } from '../segment/segment';
import { wordAt } from './figures';
import { wordOf } from './tokens';
import { wordSet } from './word-list';

/** How far into an entry its name and its verb are looked for. */
const NAME_WORDS = 4;
const DEFINITION_WORDS = 30;
const COPULAS = wordSet('is was are were');
const ARTICLES = wordSet('a an the');

/**
 * The title's tokens, if a record defines its title as an entry of a register does: "Dray House is a farm".
 * Entries are written to one pattern, so two of them look alike while they speak of different things.
 */
export function entryName(corpus: Corpus, fragment: number): Int32Array | undefined {
  const { tokens } = corpus;
  const [title, start, end] = [
    corpus.zoneStart(fragment, HEADING),
    corpus.bodyStart(fragment),
    corpus.bodyEnd(fragment),
  ];
  if (title === start || corpus.fragments.shapes[fragment] !== RECORD) return undefined;
  let at = start;
  while (at < start + NAME_WORDS && wordOf(tokens[at]) !== wordOf(tokens[title])) at++;
  if (at === start + NAME_WORDS) return undefined;
  for (const last = Math.min(end - 1, start + DEFINITION_WORDS); at < last; at++) {
    const isDefinition =
      corpus.isStopWord(tokens[at]) &&
      COPULAS.has(wordAt(corpus, at)) &&
      ARTICLES.has(wordAt(corpus, at + 1));
    if (isDefinition) return tokens.subarray(title, start);
  }
  return undefined;
}

export function isOtherEntry(corpus: Corpus, name: Int32Array, fragment: number): boolean {
  const other = entryName(corpus, fragment);
  return (
    other !== undefined &&
    (other.length !== name.length || other.some((token, at) => wordOf(token) !== wordOf(name[at])))
  );
}

import type { Corpus } from '../corpus';
import { SOURCE, ZONES } from '../segment/segment';
import { GAP_PAUSE, GAP_SENTENCE, hasCapital, isAllCapitals, wordOf } from '../text/tokens';

/** After the outlet: a headline and a byline, in either order. */
const MASTHEAD_LINES = 2;
const MAX_AUTHOR_WORDS = 3;

/** Visits the authors under the outlet's name at the head of a clipping: "By Ida Holm", "Ida Holm, Per Ness". */
export function forEachAuthor(
  corpus: Corpus,
  fragment: number,
  visit: (start: number, end: number) => void,
): void {
  const { tokens, words } = corpus;
  const [body, limit] = [corpus.bodyStart(fragment), corpus.bodyEnd(fragment)];
  const outlet = tokens.subarray(corpus.zoneStart(fragment, SOURCE), corpus.zoneStart(fragment, ZONES));
  let start = corpus.nextGap(body, limit, GAP_SENTENCE);
  if (start - body !== outlet.length || outlet.some((token, at) => token !== tokens[body + at])) return;
  for (let line = 0; line < MASTHEAD_LINES && start < limit; line++) {
    const end = corpus.nextGap(start, limit, GAP_SENTENCE);
    const authors: [number, number][] = [];
    for (
      let at = words[wordOf(tokens[start])] === 'by' ? start + 1 : start;
      at < end;
      at = authors.at(-1)![1]
    ) {
      authors.push([at, corpus.nextGap(at, end, GAP_PAUSE)]);
    }
    if (authors.every(([from, to]) => isPersonal(tokens.subarray(from, to)))) {
      for (const [from, to] of authors) visit(from, to);
    }
    start = end;
  }
}

function isPersonal(name: Int32Array): boolean {
  return (
    name.length >= 2 &&
    name.length <= MAX_AUTHOR_WORDS &&
    name.every((token) => hasCapital(token) && !isAllCapitals(token))
  );
}

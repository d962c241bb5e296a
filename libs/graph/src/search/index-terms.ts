import { NO_TERM, type Corpus } from '../corpus';
import { IntList } from '../int-list';
import { BODY, CONTEXT, HEADING, ZONES } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { wordOf } from '../text/tokens';
import { Postings } from './postings';

/** BM25's k1 and b, in hundredths, and what one occurrence counts for in each zone. */
export const TERM_WEIGHTS = { saturation: 120, lengthEffect: 75, heading: 1, context: 1 };

/** Weighs each term in each fragment by BM25's saturating term frequency. */
export function indexTerms(corpus: Corpus): Postings {
  const fragmentCount = corpus.fragments.count;
  const { saturation, lengthEffect, heading, context } = TERM_WEIGHTS;
  const starts = new Int32Array(fragmentCount + 1);
  const cells = new IntList(corpus.tokens.length >> 1);
  const counts = new Tally(corpus.termNumbers.size);
  const averageLength = Math.max(1, Math.floor(corpus.tokens.length / Math.max(1, fragmentCount)));
  for (let fragment = 0; fragment < fragmentCount; fragment++) {
    countZone(corpus, fragment, HEADING, heading, counts);
    countZone(corpus, fragment, BODY, 1, counts);
    countZone(corpus, fragment, CONTEXT, context, counts);
    const length = corpus.zoneStart(fragment, ZONES) - corpus.zoneStart(fragment, HEADING);
    const damping = saturation * (100 - lengthEffect + Math.floor((lengthEffect * length) / averageLength));
    for (let at = 0; at < counts.size; at++) {
      const count = counts.amounts[counts.keys[at]] * 10_000;
      cells.push((counts.keys[at] << WEIGHT_BITS) | Math.ceil((MAX_WEIGHT * count) / (count + damping)));
    }
    counts.clear();
    starts[fragment + 1] = cells.length;
  }
  return new Postings({ starts, cells: cells.toArray() }, corpus.termNumbers.size);
}

function countZone(corpus: Corpus, fragment: number, zone: number, amount: number, counts: Tally): void {
  const { tokens, termOfWord } = corpus;
  const end = corpus.zoneStart(fragment, zone + 1);
  for (let at = corpus.zoneStart(fragment, zone); at < end; at++) {
    const term = termOfWord[wordOf(tokens[at])];
    if (term !== NO_TERM) counts.add(term, amount);
  }
}

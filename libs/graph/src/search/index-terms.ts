import { NO_TERM, type Corpus } from '../corpus';
import { IntList } from '../int-list';
import type { NameIndex } from '../names/index-names';
import { ROLES } from '../names/roles';
import { BODY, CONTEXT, HEADING, SOURCE, ZONES } from '../segment/segment';
import { MAX_WEIGHT, packedRows, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { wordOf } from '../text/tokens';
import { Postings } from './postings';

/** BM25's k1 and b, in hundredths, and what an occurrence in a heading counts for. */
export const TERM_WEIGHTS = { saturation: 120, lengthEffect: 75, heading: 2 };

/** Weighs each term in each fragment by BM25's saturating term frequency. */
export function indexTerms(corpus: Corpus, names: NameIndex): Postings {
  const fragmentCount = corpus.fragments.count;
  const { saturation, lengthEffect, heading } = TERM_WEIGHTS;
  const starts = new Int32Array(fragmentCount + 1);
  const cells = new IntList(corpus.tokens.length >> 1);
  const counts = new Tally(corpus.termNumbers.size);
  const aliases = names.dictionary.aliasGroups();
  const averageLength = Math.max(1, Math.floor(corpus.tokens.length / Math.max(1, fragmentCount)));
  for (let fragment = 0; fragment < fragmentCount; fragment++) {
    countZone(corpus, fragment, HEADING, heading, counts);
    countZone(corpus, fragment, BODY, 1, counts);
    countZone(corpus, fragment, CONTEXT, 1, counts);
    countZone(corpus, fragment, SOURCE, 1, counts);
    if (aliases.size > 0) countAliases(corpus, names, aliases, fragment, counts);
    const length = corpus.zoneStart(fragment, ZONES) - corpus.zoneStart(fragment, HEADING);
    const damping = saturation * (100 - lengthEffect + Math.floor((lengthEffect * length) / averageLength));
    for (let at = 0; at < counts.size; at++) {
      const count = counts.amounts[counts.keys[at]] * 10_000;
      cells.push((counts.keys[at] << WEIGHT_BITS) | Math.ceil((MAX_WEIGHT * count) / (count + damping)));
    }
    counts.clear();
    starts[fragment + 1] = cells.length;
  }
  return new Postings(packedRows(starts, cells.toArray()), corpus.termNumbers.size);
}

function countZone(corpus: Corpus, fragment: number, zone: number, amount: number, counts: Tally): void {
  const { tokens, termOfWord } = corpus;
  const end = corpus.zoneStart(fragment, zone + 1);
  for (let at = corpus.zoneStart(fragment, zone); at < end; at++) {
    const term = termOfWord[wordOf(tokens[at])];
    if (term !== NO_TERM) counts.add(term, amount);
  }
}

/** A fragment that says "POK" also holds the words of "Protectors of Kronos", and the other way round. */
function countAliases(
  corpus: Corpus,
  names: NameIndex,
  aliases: Map<number, number[]>,
  fragment: number,
  counts: Tally,
): void {
  const { starts, cells } = names.postings.byFragment;
  for (let at = starts[fragment]; at < starts[fragment + 1]; at++) {
    const spellings =
      (cells[at] & MAX_WEIGHT) >= ROLES.mention ? aliases.get(cells[at] >> WEIGHT_BITS) : undefined;
    if (!spellings) continue;
    for (const token of spellings.flatMap((name) => [...names.dictionary.tokensOf(name)])) {
      const term = corpus.termOfWord[wordOf(token)];
      if (term !== NO_TERM && counts.amounts[term] === 0) counts.add(term, 1);
    }
  }
}

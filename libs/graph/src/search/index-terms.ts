import { Change } from '../building/change';
import { PostingsWriter } from '../building/postings-writer';
import { inSteps, type Steps } from '../building/steps';
import type { Transfer } from '../building/transfer';
import { NO_TERM, type Corpus } from '../corpus';
import { FragmentTable } from '../fragment-table';
import type { NameIndex } from '../names/index-names';
import { ROLES } from '../names/roles';
import { BODY, CONTEXT, HEADING, SOURCE, VARIANTS, ZONES } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { wordOf } from '../text/tokens';
import type { Postings } from './postings';

/** BM25's k1 and b, in hundredths, and what an occurrence in a heading counts for. */
export const TERM_WEIGHTS = { saturation: 120, lengthEffect: 75, heading: 2 };
const AVERAGE_LENGTH_BITS = 4;

/** Weighs each term in each fragment by BM25's saturating term frequency. */
export class TermIndexer {
  private writer = new PostingsWriter();
  private counts = new Tally(0);
  private averageLength = 0;

  *update(change: Change, corpus: Corpus, names: NameIndex, stale: Int32Array): Steps<Postings> {
    if (averageLengthOf(corpus) !== this.averageLength) {
      this.averageLength = averageLengthOf(corpus);
      this.writer = new PostingsWriter();
      change = new Change(new FragmentTable([], []), change.after);
      stale = change.added;
    }
    this.counts = this.counts.withRoomFor(corpus.termCount);
    this.writer.open(change, change.added.length * this.averageLength);
    yield* inSteps(stale, (fragment) => this.weigh(corpus, names, fragment));
    return this.writer.close(corpus.termCount);
  }

  transfer(state: Transfer): void {
    this.writer.transfer(state);
    this.averageLength = state.json(this.averageLength);
  }

  private weigh(corpus: Corpus, names: NameIndex, fragment: number): void {
    const { counts, writer, averageLength } = this;
    const { saturation, lengthEffect, heading } = TERM_WEIGHTS;
    countZone(corpus, fragment, HEADING, heading, counts);
    countZone(corpus, fragment, BODY, 1, counts);
    countZone(corpus, fragment, CONTEXT, 1, counts);
    countZone(corpus, fragment, SOURCE, 1, counts);
    countVariants(corpus, fragment, counts);
    countAliases(corpus, names, fragment, counts);
    const variantCount = corpus.zoneStart(fragment, SOURCE) - corpus.zoneStart(fragment, VARIANTS);
    const length = corpus.zoneStart(fragment, ZONES) - corpus.zoneStart(fragment, HEADING) - variantCount;
    const damping = saturation * (100 - lengthEffect + Math.floor((lengthEffect * length) / averageLength));
    for (let at = 0; at < counts.size; at++) {
      const count = counts.amounts[counts.keys[at]] * 10_000;
      writer.rows.push(
        (counts.keys[at] << WEIGHT_BITS) | Math.ceil((MAX_WEIGHT * count) / (count + damping)),
      );
    }
    counts.clear();
    writer.replace(fragment);
  }
}

/** Rounded to within 6%, because every weight has to be worked out again when it moves. */
function averageLengthOf({ tokenCount, fragments }: Corpus): number {
  const average = Math.max(1, Math.floor(tokenCount / Math.max(1, fragments.count)));
  const step = 1 << Math.max(0, 32 - Math.clz32(average) - AVERAGE_LENGTH_BITS);
  return average - (average % step) + (step >> 1);
}

function countZone(corpus: Corpus, fragment: number, zone: number, amount: number, counts: Tally): void {
  const { tokens, termOfWord } = corpus;
  const end = corpus.zoneStart(fragment, zone + 1);
  for (let at = corpus.zoneStart(fragment, zone); at < end; at++) {
    const term = termOfWord[wordOf(tokens[at])];
    if (term !== NO_TERM) counts.add(term, amount);
  }
}

function countVariants(corpus: Corpus, fragment: number, counts: Tally): void {
  const end = corpus.zoneStart(fragment, VARIANTS + 1);
  for (let at = corpus.zoneStart(fragment, VARIANTS); at < end; at++)
    countOnce(corpus, wordOf(corpus.tokens[at]), counts);
}

function countOnce({ termOfWord }: Corpus, word: number, counts: Tally): void {
  const term = termOfWord[word];
  if (term !== NO_TERM && counts.amounts[term] === 0) counts.add(term, 1);
}

/** A fragment that says "POK" also holds the words of "Protectors of Kronos", and the other way round. */
function countAliases(
  corpus: Corpus,
  { dictionary, postings }: NameIndex,
  fragment: number,
  counts: Tally,
): void {
  const { starts, ends, cells } = postings.byFragment;
  for (let at = starts[fragment]; at < ends[fragment]; at++) {
    if ((cells[at] & MAX_WEIGHT) < ROLES.mention) continue;
    for (const word of dictionary.wordsOfAliases(cells[at] >> WEIGHT_BITS) ?? NO_WORDS)
      countOnce(corpus, word, counts);
  }
}

const NO_WORDS: readonly number[] = [];

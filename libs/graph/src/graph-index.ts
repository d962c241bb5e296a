import type { GraphEdit } from '@trails/contracts';
import { Change } from './building/change';
import { CorpusWriter } from './building/corpus-writer';
import { StaleFragments } from './building/stale-fragments';
import type { Steps } from './building/steps';
import type { Transfer } from './building/transfer';
import type { GraphIndex } from './building/version';
import { FragmentTable } from './fragment-table';
import { NameIndexer } from './names/name-indexer';
import { TermIndexer } from './search/index-terms';
import type { Segment } from './segment/segment';
import { MAX_COLUMNS } from './sparse-rows';

/** Below this, what earlier versions left behind is not worth a build from nothing. */
const SMALL_TOKEN_COUNT = 100_000;

/**
 * Makes each version's index from the last one, reading only the fragments that the change adds or bears on.
 * A build from nothing is the same work, on a change that adds everything.
 */
export class Indexer {
  private readonly corpus = new CorpusWriter();
  private readonly names = new NameIndexer();
  private readonly terms = new TermIndexer();
  private last: GraphIndex | undefined;

  /** True if the order in which segments arrived has left a mark on the index. */
  get followsArrival(): boolean {
    return this.corpus.vocabulary.isDisputed;
  }

  /** True once most of its memory serves only earlier versions. */
  get isWorn(): boolean {
    const { tokenCount } = this.corpus;
    if (!this.last || tokenCount < SMALL_TOKEN_COUNT) return false;
    const { corpus } = this.last;
    return tokenCount > 2 * (corpus.tokenCount + corpus.fragments.segments.length) || this.names.isWorn;
  }

  update(segments: readonly Segment[], edits: readonly GraphEdit[]): Steps<GraphIndex> {
    const before = this.last?.corpus.fragments ?? new FragmentTable([], []);
    return this.apply(new Change(before, new FragmentTable(segments, edits, before)), edits);
  }

  transfer(state: Transfer): void {
    for (const part of [this.corpus, this.names, this.terms]) part.transfer(state);
  }

  /** Takes over the state that was saved at this version. Its index is what a change of nothing then gives. */
  restore(state: Transfer, fragments: FragmentTable, edits: readonly GraphEdit[]): Steps<GraphIndex> {
    this.transfer(state);
    return this.apply(new Change(fragments, fragments), edits);
  }

  private *apply(change: Change, edits: readonly GraphEdit[]): Steps<GraphIndex> {
    const { last } = this;
    const corpus = yield* this.corpus.update(change);
    assertFits(Math.max(change.after.count, corpus.wordCount));
    const stale = new StaleFragments(change, corpus, last);
    const names = yield* this.names.update({ change, corpus, edits, stale, last });
    assertFits(names.dictionary.count);
    const terms = yield* this.terms.update(change, corpus, names, stale.list());
    return (this.last = { corpus, names, terms });
  }
}

function assertFits(count: number): void {
  if (count < MAX_COLUMNS) return;
  throw new RangeError(`A case holds fewer than ${MAX_COLUMNS} fragments, and as many words and names.`);
}

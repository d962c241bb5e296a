import type { Clause, FieldClause, Query, WordClause } from '../query';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { ROW } from '../segment/segment';
import { BETWEEN_VALUES, type Details, detailsOf } from './details';
import { typeAskedBy } from './file-filters';
import { dateTest, partyTest } from './filters';
import { keep, marked } from './fragment-sets';
import { WordMatcher } from './word-matcher';
import type { Wording } from './wording';

/** One search of one graph. Each part narrows a list of fragments. Only words change its order. */
export class Evaluation {
  /** By fragment. */
  readonly scores: Float32Array;

  constructor(
    private readonly graph: CaseGraph,
    private readonly wordings: ReadonlyMap<WordClause, Wording>,
    private readonly documents: ReadonlyMap<FieldClause, ReadonlySet<string>>,
  ) {
    this.scores = new Float32Array(graph.fragmentCount);
  }

  *narrow(fragments: Int32Array, query: Query, isWanted = true): Steps<Int32Array> {
    if (fragments.length === 0) return fragments;
    if ('text' in query) {
      const matcher = new WordMatcher(this.graph, isWanted ? this.scores : undefined);
      return yield* matcher.narrow(fragments, query, this.wordings.get(query)!);
    }
    if ('field' in query) return yield* keep(fragments, yield* this.filterTest(fragments, query));
    if (query.kind === 'and') {
      // The postings go first, so that few fragments are left to be read.
      const parts = query.parts.toSorted((left, right) => Number('text' in right) - Number('text' in left));
      for (const part of parts) fragments = yield* this.narrow(fragments, part, isWanted);
      return fragments;
    }
    const isNegation = query.kind === 'not';
    const marks = new Uint8Array(this.graph.fragmentCount);
    for (const part of isNegation ? [query.part] : query.parts) {
      const found = yield* this.narrow(fragments, part, isWanted !== isNegation);
      for (let at = 0; at < found.length; at++) marks[found[at]] = 1;
    }
    return marked(fragments, marks, isNegation ? 0 : 1);
  }

  private *filterTest(
    candidates: Int32Array,
    filter: Exclude<Clause, WordClause>,
  ): Steps<(fragment: number) => boolean> {
    const { segments, segmentOf, shapes } = this.graph.fragments;
    const details = (): Steps<Details> => detailsOf(this.graph, candidates);
    if (filter.kind === 'date') return (yield* details()).date.test(dateTest(filter.field, filter.period));
    const documents = this.documents.get(filter);
    if (!documents)
      return (yield* details())[filter.field === 'to' ? 'recipients' : 'source'].test(partyTest(filter));
    const isNamed = (fragment: number): boolean => documents.has(segments[segmentOf[fragment]].documentId);
    if (filter.field === 'file') return isNamed;
    const type = typeAskedBy(filter);
    const isOfKind = (yield* details()).kinds.test((kinds) => kinds.split(BETWEEN_VALUES).includes(type));
    return (fragment) =>
      isNamed(fragment) || isOfKind(fragment) || (type === 'table' && shapes[fragment] === ROW);
  }
}

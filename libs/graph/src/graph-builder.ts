import type { GraphEdit } from '@trails/contracts';
import { withoutPause, type Steps } from './building/steps';
import { CaseGraph } from './case-graph';
import { Indexer } from './graph-index';
import type { Segment } from './segment/segment';

/**
 * Builds versions of one case's graph, in any order, each for the cost of how it differs from the one built last.
 * Every one is the graph that `buildGraph` gives, and stays so. They share their memory, so the words of a
 * document that is gone stay until the builder and all its graphs are dropped.
 */
export class GraphBuilder {
  private indexer: Indexer | undefined;

  /** `edits` are in the order in which they were made, each passed through `prepareEdit`. */
  build(segments: readonly Segment[], edits: readonly GraphEdit[] = []): CaseGraph {
    return withoutPause(this.buildInSteps(segments, edits));
  }

  *buildInSteps(segments: readonly Segment[], edits: readonly GraphEdit[]): Steps<CaseGraph> {
    const indexer = !this.indexer || this.indexer.isWorn ? new Indexer() : this.indexer;
    // One that is halfway through a change is of no use to another build, and of none at all if this one fails.
    this.indexer = undefined;
    const index = yield* indexer.update(segments, edits);
    this.indexer = indexer;
    return new CaseGraph(index, edits);
  }
}

export function buildGraph(segments: readonly Segment[], edits: readonly GraphEdit[] = []): CaseGraph {
  return new GraphBuilder().build(segments, edits);
}

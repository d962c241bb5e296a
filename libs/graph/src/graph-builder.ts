import type { GraphEdit } from '@trails/contracts';
import { withoutPause, type Steps } from './building/steps';
import { CaseGraph, graphHash } from './case-graph';
import { CheckpointError, writeCheckpoint, type CheckpointReader } from './checkpoint';
import { FragmentTable } from './fragment-table';
import { Indexer } from './graph-index';
import type { Segment } from './segment/segment';

/**
 * Builds versions of one case's graph, in any order, each for the cost of how it differs from the one built last.
 * Every one is the graph that `buildGraph` gives, and stays so. They share their memory, so the words of a
 * document that is gone stay until the builder and all its graphs are dropped.
 */
export class GraphBuilder {
  private last: { indexer: Indexer; graphHash: string } | undefined;

  /** `edits` are in the order in which they were made, each passed through `prepareEdit`. */
  build(segments: readonly Segment[], edits: readonly GraphEdit[] = []): CaseGraph {
    return withoutPause(this.buildInSteps(segments, edits));
  }

  *buildInSteps(segments: readonly Segment[], edits: readonly GraphEdit[]): Steps<CaseGraph> {
    const reused = this.last?.indexer;
    // One that is halfway through a change is of no use to another build, and of none at all if this one fails.
    this.last = undefined;
    let indexer = !reused || reused.isWorn || reused.followsArrival ? new Indexer() : reused;
    let index = yield* indexer.update(segments, edits);
    if (indexer === reused && indexer.followsArrival) {
      indexer = new Indexer();
      index = yield* indexer.update(segments, edits);
    }
    const graph = new CaseGraph(index, edits);
    this.last = { indexer, graphHash: graph.hash };
    return graph;
  }

  /** The builder's state at the version built last. Read it to the end before building another. */
  checkpoint(): Iterable<Uint8Array> {
    const { last } = this;
    if (!last) throw new CheckpointError('No version has been built.');
    return writeCheckpoint((state) => {
      state.json(last.graphHash);
      last.indexer.transfer(state);
    });
  }

  /**
   * Goes on from a checkpoint, given the segments and edits of its version. The checkpoint is taken on trust,
   * so whatever checks a stranger's run builds without one.
   */
  restore(state: CheckpointReader, segments: readonly Segment[], edits: readonly GraphEdit[]): void {
    const [indexer, fragments] = [new Indexer(), new FragmentTable(segments, edits)];
    const hash = graphHash(fragments, edits);
    if (state.json() !== hash) throw new CheckpointError('This checkpoint is of another graph.');
    withoutPause(indexer.restore(state, fragments, edits));
    this.last = { indexer, graphHash: hash };
  }
}

export function buildGraph(segments: readonly Segment[], edits: readonly GraphEdit[] = []): CaseGraph {
  return new GraphBuilder().build(segments, edits);
}

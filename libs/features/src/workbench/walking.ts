import type { CaseGraph } from '@trails/graph';
import { type Manifest, Walk } from '@trails/swarm';
import type { Work } from '../off-loop';

/** A whole walk that can be paused at every tick. */
export function* walking(graph: CaseGraph, manifest: Manifest): Work<Walk> {
  const walk = new Walk(graph, manifest);
  for (yield; !walk.done; yield) walk.step();
  return walk;
}

import type { CaseGraph } from '@trails/graph';
import type { WorkspaceScope } from '../core';
import { inTurns, type Work } from './turns';

/** For a pass over a whole case: it is made once for each graph, in turns, and shared by all who ask meanwhile. */
export function oncePerGraph<Outcome>(
  pass: (graph: CaseGraph) => Work<Outcome>,
): (graph: CaseGraph, asker: WorkspaceScope) => Promise<Outcome> {
  const outcomes = new WeakMap<CaseGraph, Promise<Outcome>>();
  return (graph, asker) => {
    const outcome =
      outcomes.get(graph) ??
      inTurns(asker, pass(graph)).catch((error: unknown) => {
        outcomes.delete(graph);
        throw error;
      });
    outcomes.set(graph, outcome);
    return outcome;
  };
}

import type { CaseProblem } from '@trails/contracts';
import type { Steps } from './building/steps';
import type { CaseGraph } from './case-graph';
import { ConnectedGroups } from './links/connected-groups';

/** Names dangling links, and the fragments that no walk from the main body of the case can reach. */
export function* validateGraph(graph: CaseGraph): Steps<CaseProblem[]> {
  const problems = [...graph.declared.dangling];
  for (const index of yield* ConnectedGroups.strays(graph)) {
    const { id, key } = graph.fragment(index);
    const message = `No chain of links joins fragment "${key ?? id}" to the rest of the case.`;
    problems.push({ kind: 'unreachable-fragment', subject: id, message });
    yield;
  }
  return problems;
}

import type { CaseProblem } from '@trails/contracts';
import type { Steps } from './building/steps';
import type { CaseGraph } from './case-graph';

/** Names dangling links, and the fragments that no walk from the main body of the case can reach. */
export function* validateGraph(graph: CaseGraph): Steps<CaseProblem[]> {
  const groups = yield* connectedGroups(graph);
  const sizes = new Int32Array(graph.fragmentCount);
  for (const group of groups) sizes[group]++;
  const main = sizes.reduce((largest, size, group) => (size > sizes[largest] ? group : largest), 0);
  const problems = [...graph.declared.dangling];
  for (const [index, group] of groups.entries()) {
    if (group === main) continue;
    const { id, key } = graph.fragment(index);
    const message = `No chain of links joins fragment "${key ?? id}" to the rest of the case.`;
    problems.push({ kind: 'unreachable-fragment', subject: id, message });
    yield;
  }
  return problems;
}

/** Union-find: for each fragment, the lowest fragment number in its group. */
function* connectedGroups(graph: CaseGraph): Steps<Int32Array> {
  const parents = Int32Array.from({ length: graph.fragmentCount }, (_, index) => index);
  const rootOf = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (let index = 0; index < graph.fragmentCount; index++) {
    for (const { to } of graph.edges(index)) {
      const [own, other] = [rootOf(index), rootOf(to)];
      parents[Math.max(own, other)] = Math.min(own, other);
    }
    yield;
  }
  return parents.map((_, index) => rootOf(index));
}

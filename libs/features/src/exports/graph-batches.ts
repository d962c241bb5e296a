import { setImmediate } from 'node:timers/promises';
import type { Fragment, Link } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';

const BATCH_SIZE = 100;

/** Lets other requests in between batches, since a case may hold a million fragments. */
async function* indexBatches({ fragmentCount }: CaseGraph): AsyncGenerator<number[]> {
  for (let start = 0; start < fragmentCount; start += BATCH_SIZE) {
    yield Array.from({ length: Math.min(BATCH_SIZE, fragmentCount - start) }, (_, offset) => start + offset);
    await setImmediate();
  }
}

export async function* fragmentBatches(graph: CaseGraph): AsyncGenerator<Fragment[]> {
  for await (const indexes of indexBatches(graph)) yield indexes.map((index) => graph.fragment(index));
}

/** Each link once: one that both ends have is given by its lower end. */
export async function* linkBatches(graph: CaseGraph): AsyncGenerator<Link[]> {
  const isGiven = (from: number, { to, type }: { to: number; type: string }): boolean =>
    to < from && graph.edges(to).some((back) => back.to === from && back.type === type);
  for await (const indexes of indexBatches(graph)) {
    yield indexes.flatMap((from) =>
      graph
        .edges(from)
        .filter((edge) => !isGiven(from, edge))
        .map((edge) => graph.describe(from, edge)),
    );
  }
}

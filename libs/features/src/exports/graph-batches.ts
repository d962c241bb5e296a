import { setImmediate } from 'node:timers/promises';
import type { Fragment, Link } from '@trails/contracts';
import { type CaseGraph, type Edge, IntList, ONE } from '@trails/graph';

const BATCH_SIZE = 100;

/** Lets other requests in between batches, since a case may hold a million fragments. */
export async function* inBatches<Item, Made>(
  items: Iterable<Item>,
  make: (item: Item) => Made,
): AsyncGenerator<Made[]> {
  let batch: Made[] = [];
  for (const item of items) {
    if (batch.push(make(item)) < BATCH_SIZE) continue;
    yield batch;
    batch = [];
    await setImmediate();
  }
  if (batch.length > 0) yield batch;
}

const indexBatches = ({ fragmentCount }: CaseGraph): AsyncGenerator<number[]> =>
  inBatches(Array(fragmentCount).keys(), Number);

export async function* fragmentBatches(graph: CaseGraph): AsyncGenerator<Fragment[]> {
  for await (const indexes of indexBatches(graph)) yield indexes.map((index) => graph.fragment(index));
}

/** The links given so far, as integers: a large case has tens of millions. Fragments are added in order. */
class GivenLinks {
  private readonly starts = [0];
  private readonly ends = new IntList();
  private readonly types = new IntList();
  private readonly typeNumbers = new Map<string, number>();

  add(from: number, edges: readonly Edge[]): void {
    for (const { to, type } of edges) {
      if (to < from) continue;
      if (!this.typeNumbers.has(type)) this.typeNumbers.set(type, this.typeNumbers.size);
      this.ends.push(to);
      this.types.push(this.typeNumbers.get(type)!);
    }
    this.starts.push(this.ends.length);
  }

  hasReverseOf(from: number, { to, type }: Edge): boolean {
    if (to > from) return false;
    for (let at = this.starts[to]; at < this.starts[to + 1]; at++) {
      if (this.ends.items[at] === from && this.types.items[at] === this.typeNumbers.get(type)) return true;
    }
    return false;
  }
}

export type ExportedLink = Omit<Link, 'id'>;

/** Each link once: one that both ends have is given by its lower end. */
export async function* linkBatches(graph: CaseGraph): AsyncGenerator<ExportedLink[]> {
  const ids: string[] = [];
  for await (const indexes of indexBatches(graph))
    ids.push(...indexes.map((index) => graph.fragments.id(index)));
  const given = new GivenLinks();
  for await (const indexes of indexBatches(graph)) {
    const links: ExportedLink[] = [];
    for (const from of indexes) {
      const edges = graph.deriveEdges(from);
      given.add(from, edges);
      for (const edge of edges) {
        if (given.hasReverseOf(from, edge)) continue;
        const { to, type, strength } = edge;
        links.push({
          from: ids[from],
          to: ids[to],
          type,
          strength: strength / ONE,
          reason: graph.reasonFor(edge),
        });
      }
    }
    yield links;
  }
}

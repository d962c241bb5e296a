import type { CitedFragment } from '@trails/contracts';
import type { MapGraph } from './types';

/** A live run's ticks name fragments before their text has come. */
export const hasArrived = ({ documentName }: CitedFragment): boolean => documentName !== '';

export const NO_GRAPH: MapGraph = { fragments: [], links: [] };

export function uniqueById<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

export function mergeGraphs(graphs: MapGraph[]): MapGraph {
  return {
    fragments: uniqueById(graphs.flatMap(({ fragments }) => fragments)),
    links: uniqueById(graphs.flatMap(({ links }) => links)),
    prominent: graphs.flatMap(({ prominent }) => prominent ?? []),
  };
}

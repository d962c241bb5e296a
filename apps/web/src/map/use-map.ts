import { useQueries, type UseQueryResult } from '@tanstack/react-query';
import { type ReplyOf, routes } from '@trails/contracts';
import { useMemo, useState } from 'react';
import { readOptions } from '../api/hooks';
import { useCase } from '../app/scope';
import { extendLayout } from './extend-layout';
import { hasArrived, mergeGraphs } from './merge-graphs';
import type { Layout, MapGraph } from './types';
import { changesEvidence } from './use-case-map';
import { useExpanded } from './use-expanded';
import { useLayout } from './use-layout';

export interface PlacedMap {
  graph: MapGraph;
  layout: Layout;
}

export interface MapQuery {
  data: PlacedMap | undefined;
  error: Error | null;
  refetch: () => unknown;
}

interface MapOptions {
  /** Fragments are still arriving. They are fitted in around the rest until the map has doubled. */
  growing?: boolean;
  /** Further fragments to fetch and show. */
  alsoShow?: string[];
}

const NONE: string[] = [];

function repliesOf(
  queries: UseQueryResult<ReplyOf<typeof routes.getFragment>>[],
): ReplyOf<typeof routes.getFragment>[] {
  return queries.flatMap(({ data }) => data ?? []);
}

/** Lays out a graph, and adds to it what the reader has expanded. */
export function useMap(graph: MapGraph | undefined, { growing, alsoShow = NONE }: MapOptions = {}): MapQuery {
  const { params } = useCase();
  const [base, setBase] = useState(graph);
  const outgrown = !growing || (graph?.fragments.length ?? 0) >= 2 * (base?.fragments.length ?? 0);
  // Islands are named from their text.
  const hasFilledIn = !base?.fragments.every(hasArrived) && graph?.fragments.every(hasArrived);
  if (graph !== base && (outgrown || hasFilledIn)) setBase(graph);
  const { data: layout, error, refetch, isPlaceholderData } = useLayout(base);

  const [expanded] = useExpanded();
  const lacking = alsoShow.filter((id) => graph && !graph.fragments.some((fragment) => fragment.id === id));
  const replies = useQueries({
    queries: [...new Set([...expanded, ...lacking])].map((fragmentId) =>
      readOptions(routes.getFragment, { params: { ...params, fragmentId } }, { refreshOn: changesEvidence }),
    ),
    combine: repliesOf,
  });
  const data = useMemo(() => {
    if (!graph || !layout) return undefined;
    const additions = replies.map(({ fragment, neighbours, links }) => ({
      fragments: expanded.includes(fragment.id) ? [fragment, ...neighbours] : [fragment],
      links,
    }));
    const whole = mergeGraphs([graph, ...additions]);
    return { graph: whole, layout: isPlaceholderData ? layout : extendLayout(layout, whole) };
  }, [graph, layout, isPlaceholderData, replies, expanded]);
  return { data, error, refetch };
}

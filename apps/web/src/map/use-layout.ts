import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { layOut } from './layout';
import { hasArrived } from './merge-graphs';
import type { Layout, MapGraph } from './types';

function layOutInWorker(graph: MapGraph, signal?: AbortSignal): Promise<Layout> {
  const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });
  signal?.addEventListener('abort', () => worker.terminate());
  return new Promise<Layout>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Layout>) => resolve(data);
    worker.onerror = () => reject(new Error('The map could not be laid out.'));
    worker.postMessage(graph);
  }).finally(() => worker.terminate());
}

/** Starting a worker takes longer than laying out a map of this size. */
const QUICK_FRAGMENTS = 250;

export async function placeGraph(graph: MapGraph, signal?: AbortSignal): Promise<Layout> {
  return graph.fragments.length <= QUICK_FRAGMENTS ? layOut(graph) : layOutInWorker(graph, signal);
}

export function useLayout(graph: MapGraph | undefined): UseQueryResult<Layout> {
  const signature = useMemo(
    () =>
      graph &&
      [
        ...graph.fragments.map((fragment) => (hasArrived(fragment) ? fragment.id : `${fragment.id}?`)),
        ...graph.links.map(({ id }) => id),
      ]
        .sort()
        .join(),
    [graph],
  );
  return useQuery({
    queryKey: ['layout', signature],
    queryFn: ({ signal }) => placeGraph(graph as MapGraph, signal),
    enabled: graph !== undefined,
    staleTime: 'static',
    structuralSharing: false,
    placeholderData: keepPreviousData,
  });
}

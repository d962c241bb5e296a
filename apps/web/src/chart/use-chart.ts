import { keepPreviousData, useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type Chart, type ChartFilter, type ChartView, type DrawChart, routes } from '@trails/contracts';
import { useMemo, useState } from 'react';
import { api, queryClient, type RefreshOn } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { useDraft } from '../ui/drafts';

export const changesTies: RefreshOn = ({ type }) => /^(document|entit|relation)/.test(type);

const STEPS_UNDONE = 30;

export type Nodes = NonNullable<ChartView['nodes']>;

export interface ChartEditor {
  query: UseQueryResult<Chart>;
  /** As the server drew it, with the nodes where they have been dragged to. */
  chart: Chart | undefined;
  /** What saving or exporting it now would hold. */
  view: ChartView;
  isChanged: boolean;
  isBusy: boolean;
  /** The revision of the saved chart that the changes were made to. */
  begunAt?: number;
  /** Counts the changes after which the whole chart should come into sight. */
  epoch: number;
  setFilter(filter: ChartFilter): void;
  add(ids: string[], inFocus?: boolean): void;
  remove(id: string): void;
  move(id: string, x: number, y: number): void;
  expand(id: string): void;
  /** Begins again with only these, or with the most mentioned. */
  restart(nodes?: Nodes, expand?: string): void;
  tidy: () => void;
  undo?: () => void;
  /** Back to the chart as it is saved. */
  discard: () => void;
}

const placesOf = ({ nodes }: Chart): Nodes => nodes.map(({ id, x, y, inFocus }) => ({ id, x, y, inFocus }));

/** A chart with this tab's unsaved changes, which outlast a visit to a document or a run. */
export function useChart(name: string, saved: ChartView, revision?: number): ChartEditor {
  const { params } = useCase();
  const [draft, slot] = useDraft<{ view: ChartView; begunAt?: number }>(`chart/${name}`);
  const [past, setPast] = useState<(typeof draft)[]>([]);
  const [epoch, setEpoch] = useState(0);
  const asked = draft?.view ?? saved;
  // Places are left out, so that dragging a node asks nothing of the server.
  const keyOf = ({ nodes, filter }: ChartView): unknown[] => [
    routes.drawChart.path,
    params,
    { filter, nodes: nodes?.map(({ id, inFocus }) => [id, inFocus === true]) },
  ];
  const query = useQuery({
    queryKey: keyOf(asked),
    queryFn: ({ signal }) => api(routes.drawChart, { params, body: asked, signal }),
    placeholderData: keepPreviousData,
    meta: { refreshOn: changesTies },
  });
  const chart = useMemo(() => {
    const own = new Map(asked.nodes?.map((node) => [node.id, node]));
    const nodes = query.data?.nodes.map((node) => ({
      ...node,
      x: own.get(node.id)?.x ?? node.x,
      y: own.get(node.id)?.y ?? node.y,
    }));
    return query.data && nodes && { ...query.data, nodes };
  }, [query.data, asked]);
  const isDrawn = chart !== undefined && !query.isPlaceholderData;
  const nodes = isDrawn ? placesOf(chart) : (asked.nodes ?? (chart ? placesOf(chart) : []));
  const view = { nodes, filter: asked.filter };

  const change = (next: ChartView | undefined): void => {
    setPast((earlier) => [...earlier.slice(-STEPS_UNDONE), draft]);
    slot.write(next && { view: next, begunAt: draft?.begunAt ?? revision });
  };
  const setNodes = (next: Nodes): void => change({ ...view, nodes: next });
  const redraw = useMutation({
    mutationFn: (body: DrawChart) => api(routes.drawChart, { params, body }),
    onSuccess: (drawn, { filter }) => {
      const next = { nodes: placesOf(drawn), filter };
      queryClient.setQueryData(keyOf(next), drawn);
      change(next);
      setEpoch((count) => count + 1);
    },
    onError: notifyError,
  });
  return {
    query,
    chart,
    view,
    isChanged: draft !== undefined,
    isBusy: redraw.isPending || query.isFetching,
    begunAt: draft?.begunAt,
    epoch,
    setFilter: (filter) => change({ nodes: asked.nodes && nodes, filter }),
    add: (ids, inFocus) => {
      const kept = nodes.map((node) => (inFocus && ids.includes(node.id) ? { ...node, inFocus } : node));
      const added = ids.filter((id) => !nodes.some((node) => node.id === id)).map((id) => ({ id, inFocus }));
      redraw.mutate({ ...view, nodes: [...kept, ...added] });
    },
    remove: (id) => setNodes(nodes.filter((node) => node.id !== id)),
    move: (id, x, y) => setNodes(nodes.map((node) => (node.id === id ? { ...node, x, y } : node))),
    expand: (id) => redraw.mutate({ ...view, expand: id }),
    restart: (only, expand) => redraw.mutate({ ...view, nodes: only, expand }),
    tidy: () => redraw.mutate({ ...view, nodes: nodes.map(({ id, inFocus }) => ({ id, inFocus })) }),
    undo:
      past.length === 0
        ? undefined
        : () => {
            slot.write(past.at(-1));
            setPast(past.slice(0, -1));
          },
    discard: () => change(undefined),
  };
}

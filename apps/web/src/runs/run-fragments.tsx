import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { FragmentList } from '../map/fragment-list';
import { describeAmount } from '../map/layers';
import { FADED_BELOW, type Layout, type MapGraph, type Overlay } from '../map/types';
import { formatPercent } from '../ui/format';

interface Props {
  run: RunDetail;
  graph: MapGraph;
  layout?: Layout;
  overlay: Overlay;
}

function describeVisit({ trails }: Overlay, id: string): string {
  const levels = [...trails.values()]
    .filter(({ from, to }) => from === id || to === id)
    .map(({ level }) => level);
  if (levels.length === 0) return 'Visited';
  const strongest = Math.max(...levels);
  return strongest < FADED_BELOW ? 'Dead end' : `On a trail of ${formatPercent(strongest)}`;
}

/** The run's map as a list, best first. */
export function RunFragments({ run, graph, layout, overlay }: Props): ReactNode {
  const ranks = new Map(run.result?.ranking.map(({ fragmentId }, index) => [fragmentId, index]));
  const rankOf = (id: string): number => ranks.get(id) ?? ranks.size;
  const noteOf = (id: string): string | undefined => {
    if (overlay.commons) return describeAmount(overlay.commons, id);
    if (overlay.corridor.includes(id)) return `Corridor, step ${overlay.corridor.indexOf(id) + 1}`;
    if (overlay.suppressed.includes(id)) return 'Suppressed';
    if (overlay.contrary.some(({ fragmentId }) => fragmentId === id)) return 'Contrary';
    return overlay.visited.has(id) ? describeVisit(overlay, id) : 'Not visited';
  };
  const fragments = graph.fragments.toSorted((left, right) => rankOf(left.id) - rankOf(right.id));
  return <FragmentList fragments={fragments} layout={layout} noteOf={noteOf} />;
}

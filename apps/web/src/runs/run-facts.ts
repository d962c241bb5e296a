import type { CitedFragment, Playback, RunDetail } from '@trails/contracts';
import type { MapGraph } from '../map/types';

export const NO_PLAYBACK: Playback = { fragmentIds: [], links: [], ticks: [] };

/** A fragment that the run names. One whose text has not arrived, or is gone, still has a place. */
export function fragmentOf(run: RunDetail, id: string): CitedFragment {
  const missing = {
    id,
    documentId: id.split('-')[0],
    documentName: '',
    locator: {},
    text: 'This passage is not available.',
  };
  return run.fragments.find((fragment) => fragment.id === id) ?? missing;
}

export function uniqueById<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** What a run touched, on top of whatever else is to be shown. */
export function graphOfRun(run: RunDetail, ground: MapGraph): MapGraph {
  const { fragmentIds, links } = run.playback ?? NO_PLAYBACK;
  const disputes = (run.result?.contrary ?? []).flatMap(({ fragmentId: from, against: to }) =>
    to === null ? [] : [{ id: `${from} ${to}`, from, to, strength: 0.5 }],
  );
  const fragments = uniqueById([
    ...fragmentIds.map((id) => fragmentOf(run, id)),
    ...ground.fragments,
    ...run.fragments,
  ]);
  // Where the ground already holds everything, its own links alone place it, so every run shares one picture.
  if (fragments.length === ground.fragments.length) return ground;
  return { fragments, links: uniqueById([...ground.links, ...links, ...disputes]) };
}

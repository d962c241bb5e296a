import { citedByAnswer, type CitedFragment, type Playback, type RunDetail } from '@trails/contracts';
import { mergeGraphs } from '../map/merge-graphs';
import type { MapGraph } from '../map/types';

export const NO_PLAYBACK: Playback = { fragmentIds: [], links: [], ticks: [] };

/** A whole suppressed source would bury the map in crosses. */
const SUPPRESSED_SHOWN = 5;

/** Before its first step a run has looked at nothing, so its result says nothing of the case. */
export const hasSetOut = ({ tick, status }: RunDetail): boolean => tick > 0 || status === 'finished';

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

/** What a run touched, on top of whatever else is to be shown. */
export function graphOfRun(run: RunDetail, ground: MapGraph): MapGraph {
  const { fragmentIds, links } = run.playback ?? NO_PLAYBACK;
  const { contrary = [], corridors = [] } = run.result ?? {};
  const { suppressed = [] } = run.request;
  const steps = corridors.flatMap((corridor) => corridor.steps);
  const disputes = contrary.map(({ fragmentId: from, against }) => ({
    id: `${from} ${against}`,
    from,
    to: against ?? from,
    strength: 0.5,
  }));
  const ids = new Set([
    ...fragmentIds,
    ...citedByAnswer(run.result?.answer),
    ...steps.map(({ fragmentId }) => fragmentId),
    ...disputes.flatMap(({ from, to }) => [from, to]),
    ...(suppressed.length <= SUPPRESSED_SHOWN ? suppressed : []),
  ]);
  const touched = {
    prominent: corridors.at(0)?.steps.map(({ fragmentId }) => fragmentId),
    fragments: [...ids].map((id) => fragmentOf(run, id)),
    links: [...links, ...disputes.filter(({ from, to }) => from !== to)],
  };
  const merged = mergeGraphs([touched, ground]);
  // Where the ground already holds everything, its own links alone place it, so every run shares one picture.
  return merged.fragments.length === ground.fragments.length ? ground : merged;
}

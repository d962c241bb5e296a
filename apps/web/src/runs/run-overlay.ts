import { bearsOn, contraryTo, type Corridor, type RunDetail } from '@trails/contracts';
import type { Overlay } from '../map/types';
import { overlayAt } from '../replay/overlay-at';
import { NO_PLAYBACK } from './run-facts';

/**
 * The corridor is drawn at the last tick only: at an earlier one, the run had not found it yet.
 * Agents leave a finished map unless `agent` asks for one of them, or for all (null).
 */
export function runOverlay(
  run: RunDetail,
  tick: number,
  corridor?: Corridor,
  agent?: number | null,
): Overlay {
  const playback = run.playback ?? NO_PLAYBACK;
  const replayed = overlayAt(playback, tick, agent);
  const atEnd = tick >= playback.ticks.length;
  return {
    ...replayed,
    agents: atEnd && run.status === 'finished' && agent === undefined ? [] : replayed.agents,
    corridor: (atEnd && corridor?.steps.map(({ fragmentId }) => fragmentId)) || [],
    contrary: (run.result ? contraryTo(run.result) : []).filter(
      (entry) => bearsOn(corridor, entry) && (atEnd || replayed.visited.has(entry.fragmentId)),
    ),
    suppressed: run.request.suppressed ?? [],
  };
}

import type { Playback } from '@trails/contracts';
import type { Overlay } from '../map/types';

const FRESH_TICKS = 3;

export type Replayed = Pick<Overlay, 'trails' | 'visited' | 'agents' | 'options'>;

/** The map's state after `tick`, from the receipts alone. With `agent`, only that agent is shown. */
export function overlayAt(
  { fragmentIds, links, ticks }: Playback,
  tick: number,
  agent: number | null = null,
): Replayed {
  // Widths compare across ticks only against one scale for the whole run.
  const strongest = ticks.reduce((most, { trails }) => Math.max(most, ...trails), Number.MIN_VALUE);
  const now = ticks[tick - 1] as Playback['ticks'][0] | undefined;
  const replayed: Replayed = { trails: new Map(), visited: new Map(), agents: [], options: [] };
  const freshen = (id: string, level: number): unknown =>
    replayed.visited.set(id, Math.max(level, replayed.visited.get(id) ?? 0));

  for (const receipt of ticks.slice(0, tick)) {
    for (const { chosen } of receipt.moves) {
      if (!chosen) continue;
      freshen(fragmentIds[chosen.fragment], tick - receipt.tick < FRESH_TICKS ? 1 : 0);
      if (chosen.link === null) continue;
      const { id, from, to } = links[chosen.link];
      const level = (now?.trails[chosen.link] ?? 0) / strongest;
      replayed.trails.set(id, { from, to, level });
      for (const end of [from, to]) freshen(end, level);
    }
  }
  for (const move of now?.moves ?? []) {
    if (!move.chosen || (agent !== null && move.agent !== agent)) continue;
    const from = move.from === null ? null : fragmentIds[move.from];
    replayed.agents.push({ agent: move.agent, from, to: fragmentIds[move.chosen.fragment] });
    if (agent !== null) replayed.options = move.alternatives.map(({ fragment }) => fragmentIds[fragment]);
  }
  return replayed;
}

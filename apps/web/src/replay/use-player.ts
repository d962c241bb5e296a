import { useDebouncedCallback } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { usePlace } from '../ui/places';
import { useUrlState } from '../ui/use-url-state';

const WHOLE_RUN_MS = 6500;
const TICK_MS = { shortest: 90, longest: 700 };

export interface Player {
  tick: number;
  lastTick: number;
  playing: boolean;
  tickMs: number;
  play: () => void;
  /** Goes to a tick and stays there. */
  seek: (tick: number) => void;
}

interface PlayerOptions {
  lastTick: number;
  fromStart: boolean;
  /** False while there is no map to watch yet. */
  ready: boolean;
}

/** Paces ticks that the server made in milliseconds. At the last tick it waits for more. */
export function usePlayer({ lastTick, fromStart, ready }: PlayerOptions): Player {
  const [linkedTick, setLinkedTick] = useUrlState('tick');
  const share = useDebouncedCallback(setLinkedTick, 200);
  const place = usePlace('tick');
  const [{ position, following }, setState] = useState(() => {
    const left = place.read();
    if (left !== undefined) return { position: Math.min(left, lastTick), following: left >= lastTick };
    return /^\d+$/.test(linkedTick ?? '')
      ? { position: Number(linkedTick), following: false }
      : { position: fromStart ? 0 : lastTick, following: true };
  });
  const tick = Math.min(position, lastTick);
  // Whoever left at the end comes back to the end, however far the run has walked since.
  useEffect(() => place.write(tick < lastTick ? tick : Infinity), [place, tick, lastTick]);
  const playing = following && tick < lastTick;
  const tickMs = Math.max(TICK_MS.shortest, Math.min(TICK_MS.longest, WHOLE_RUN_MS / lastTick));

  useEffect(() => {
    if (!playing || !ready) return;
    const timer = setTimeout(
      () => setState({ position: tick + 1, following: true }),
      tick === 0 ? 150 : tickMs,
    );
    return () => clearTimeout(timer);
  }, [playing, ready, tick, tickMs]);

  return {
    tick,
    lastTick,
    playing,
    tickMs,
    play: () => {
      setState({ position: tick < lastTick ? tick : 0, following: true });
      share(null);
    },
    seek: (wanted) => {
      const target = Math.max(0, Math.min(lastTick, wanted));
      setState({ position: target, following: target === lastTick });
      share(target === lastTick ? null : String(target));
    },
  };
}

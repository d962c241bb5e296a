import type { RunResult } from '@trails/contracts';
import type { Terrain } from '../terrain/terrain';

const TELLINGS_LISTED = 12;

/** For each fragment that others repeat, or that repeats another, the whole of its voice. */
export function findCopies(terrain: Terrain, shown: Iterable<number>): RunResult['copies'] {
  const { copies, fragments } = terrain.graph;
  return [...shown].flatMap((fragment) => {
    const voice = copies.voiceOf(fragment).filter((each) => terrain.allows(each));
    const tellings = voice.slice(0, TELLINGS_LISTED).map((each) => fragments.id(each));
    return voice.length > 1 ? [{ fragmentId: fragments.id(fragment), tellings, count: voice.length }] : [];
  });
}

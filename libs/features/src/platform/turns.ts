import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Steps } from '@trails/graph';
import PQueue from 'p-queue';
import { TooOften } from './refusal';

/** A long computation, which yields wherever it may be paused. */
export type Work<Outcome> = Steps<Outcome>;

/** For a pass that does little with each fragment. */
export const FRAGMENTS_PER_STEP = 256;

const SLICE_MS = 2;
/** Each holds its memory while it waits. */
export const MOST_WORK_PER_PERSON = 24;

// There is one event loop, so there is one queue for it however many modules ask.
const slices = new PQueue({ concurrency: 1 });
const spareTurns = new PQueue({ concurrency: 1 });
const lines = new Map<string, { queue: PQueue; workCount: number }>();

async function slice<Outcome>(work: Work<Outcome>): Promise<IteratorResult<void, Outcome>> {
  await setImmediate();
  const endMs = performance.now() + SLICE_MS;
  let next = work.next();
  while (!next.done && performance.now() < endMs) next = work.next();
  return next;
}

/**
 * Does `work` a slice at a time, with other requests served between any two slices. People take
 * turns, so asking for many things at once slows only the one who asks.
 */
export async function inTurns<Outcome>(userId: string, work: Work<Outcome>): Promise<Outcome> {
  const line = lines.get(userId) ?? { queue: new PQueue({ concurrency: 1 }), workCount: 0 };
  if (line.workCount >= MOST_WORK_PER_PERSON) {
    throw new TooOften(`You have ${MOST_WORK_PER_PERSON} analyses under way already.`, Date.now());
  }
  lines.set(userId, line);
  line.workCount++;
  try {
    for (;;) {
      const next = await line.queue.add(() => slices.add(() => slice(work)));
      if (next.done) return next.value;
    }
  } finally {
    if (--line.workCount === 0) lines.delete(userId);
  }
}

/** For a short computation that nobody waits for. The pause before it lets several round trips of others' work by. */
export async function inSpareTurn<Outcome>(compute: () => Outcome): Promise<Outcome> {
  return spareTurns.add(async () => {
    await sleep(SLICE_MS);
    return compute();
  });
}

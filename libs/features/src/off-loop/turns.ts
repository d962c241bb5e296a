import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Steps } from '@trails/graph';
import PQueue from 'p-queue';
import { Refusal, TooOften, type WorkspaceScope } from '../core';

/** A long computation, which yields wherever it may be paused. */
export type Work<Outcome> = Steps<Outcome>;

/** For a pass that does little with each fragment. */
export const FRAGMENTS_PER_STEP = 256;

const SLICE_MS = 2;
/** Of the processor's time, for one piece of work. */
const TIME_LIMIT_MS = 120_000;
/** Each holds its memory while it waits. */
export const MOST_WORK_PER_PERSON = 24;

// There is one event loop, so there is one queue for it however many modules ask.
const slices = new PQueue({ concurrency: 1 });
const spareTurns = new PQueue({ concurrency: 1 });
const lines = new Map<string, { queue: PQueue; workCount: number }>();

/** Returns the key's queue. Call `leave` when the work is over. */
function join(key: string): PQueue {
  const line = lines.get(key) ?? { queue: new PQueue({ concurrency: 1 }), workCount: 0 };
  lines.set(key, line);
  line.workCount++;
  return line.queue;
}

function leave(key: string): void {
  if (--lines.get(key)!.workCount === 0) lines.delete(key);
}

/**
 * Does `work` a slice at a time, with other requests served between any two slices. Workspaces take turns, and
 * so do the people of each, so asking for many things at once slows only the one who asks.
 */
export async function inTurns<Outcome>(
  { workspaceId, userId }: WorkspaceScope,
  work: Work<Outcome>,
  limitMs: number = TIME_LIMIT_MS,
): Promise<Outcome> {
  const keys = [`${workspaceId}/${userId}`, workspaceId];
  if ((lines.get(keys[0])?.workCount ?? 0) >= MOST_WORK_PER_PERSON) {
    throw new TooOften(`You have ${MOST_WORK_PER_PERSON} analyses under way already.`, Date.now());
  }
  let spentMs = 0;
  const slice = async (): Promise<IteratorResult<void, Outcome>> => {
    await setImmediate();
    const startMs = performance.now();
    let next = work.next();
    while (!next.done && performance.now() < startMs + SLICE_MS) next = work.next();
    spentMs += performance.now() - startMs;
    return next;
  };
  const [person, workspace] = keys.map(join);
  try {
    while (spentMs < limitMs) {
      const next = await person.add(() => workspace.add(() => slices.add(slice)));
      if (next.done) return next.value;
    }
    throw new Refusal(
      422,
      `This takes more than the ${limitMs / 1000} s that one analysis may use. Ask for less at once.`,
    );
  } finally {
    keys.forEach(leave);
  }
}

/** For a short computation that nobody waits for. The pause before it lets several round trips of others' work by. */
export async function inSpareTurn<Outcome>(compute: () => Outcome): Promise<Outcome> {
  return spareTurns.add(async () => {
    await sleep(SLICE_MS);
    return compute();
  });
}

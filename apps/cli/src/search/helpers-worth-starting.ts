/** The pace of fewer questions than fit in this says little. */
const TRIAL_MS = 300;
/**
 * A helper loads and compiles the engine anew, which pays only for this much work, at the pace of the first
 * questions. On two cores it takes more, as the compiler and the collector already use the second.
 */
const WORK_PER_HELPER_MS = 1500;
const WORK_PER_HELPER_ON_TWO_CORES_MS = 6000;
/** A container may show more cores than it may use. */
const MAX_HELPERS = 3;
/** Each helper holds a copy of the case. Together they hold at most this many words. */
const MAX_COPIED_TOKENS = 8_000_000;
const MEMORY_PER_HELPER_BYTES = 500_000_000;

export interface Outlook {
  elapsedMs: number;
  doneCount: number;
  leftCount: number;
  tokenCount: number;
  cores: number;
  freeBytes: number;
}

/** Whether the pace so far can be judged. */
export function hasPace(elapsedMs: number, doneCount: number): boolean {
  return elapsedMs >= TRIAL_MS && doneCount >= 10;
}

export function helpersWorthStarting({
  elapsedMs,
  doneCount,
  leftCount,
  tokenCount,
  cores,
  freeBytes,
}: Outlook): number {
  const workMs = (elapsedMs / doneCount) * leftCount;
  return Math.floor(
    Math.min(
      MAX_HELPERS,
      cores - 1,
      workMs / (cores > 2 ? WORK_PER_HELPER_MS : WORK_PER_HELPER_ON_TWO_CORES_MS),
      MAX_COPIED_TOKENS / tokenCount,
      freeBytes / MEMORY_PER_HELPER_BYTES,
    ),
  );
}

/** Machines' clocks may differ by this much. */
const SKEW_MS = 60_000;

/** The times from `ageMs` ago until now. A later one was written by a clock that has since been set back. */
export function lately(ageMs: number): { gt: Date; lt: Date } {
  return { gt: new Date(Date.now() - ageMs), lt: new Date(Date.now() + SKEW_MS) };
}

export function isLately(time: Date, ageMs: number): boolean {
  const { gt, lt } = lately(ageMs);
  return time > gt && time < lt;
}

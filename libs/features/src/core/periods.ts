import type { PeriodCounts } from '@trails/contracts';
import { Refusal } from './refusal';

/** Each end is a year, a month or a day, and is included. */
export function spanTest({ since, until }: { since?: string; until?: string }): (period?: string) => boolean {
  if (since && until && since.slice(0, until.length) > until)
    throw new Refusal(400, `The period ends (${until}) before it starts (${since}).`);
  if (!since && !until) return () => true;
  // This sorts after every month and day of the last period.
  const end = `${until ?? ''}~`;
  return (period) => period !== undefined && period >= (since ?? '') && period < end;
}

/** Counts years, months and days by the coarsest unit that tells them apart. One too vague for that unit is left out. */
export function countPeriods(periods: (string | undefined)[]): PeriodCounts {
  const exact = new Map<string, number>();
  for (const period of periods) if (period) exact.set(period, (exact.get(period) ?? 0) + 1);
  let totals = new Map<string, number>();
  for (const length of [4, 7, 10]) {
    const finer = new Map<string, number>();
    for (const [period, count] of exact) {
      const key = period.slice(0, length);
      if (key.length === length) finer.set(key, (finer.get(key) ?? 0) + count);
    }
    if (finer.size > 0) totals = finer;
    if (finer.size > 1) break;
  }
  return [...totals.keys()].sort().map((period) => ({ period, total: totals.get(period)! }));
}

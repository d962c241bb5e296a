export interface Period {
  /** A year, a month or a day, as the start of an ISO date. */
  period: string;
  total: number;
}

const MOST_BARS = 32;
const months = new Intl.DateTimeFormat('en-GB', { month: 'short', timeZone: 'UTC' });

/** Adds the empty periods between the first and the last, since a gap is evidence too. */
function withGaps(periods: Period[]): Period[] {
  const numberOf = ({ period }: Period): number => Number(period.split('-').at(-1));
  if (periods.length < 2 || new Set(periods.map(({ period }) => period.length)).size > 1) return periods;
  const [first, last] = [periods[0], periods[periods.length - 1]];
  const length = numberOf(last) - numberOf(first) + 1;
  if (length > MOST_BARS) return periods;
  const prefix = first.period.slice(0, first.period.lastIndexOf('-') + 1);
  return Array.from({ length }, (_, offset) => {
    const period = prefix + String(numberOf(first) + offset).padStart(prefix ? 2 : 4, '0');
    return periods.find((each) => each.period === period) ?? { period, total: 0 };
  });
}

/** The last part alone: "2024", "Mar" or "6". */
export function periodLabel(period: string): string {
  const [year, month, day] = period.split('-');
  return day ? String(Number(day)) : month ? months.format(Date.UTC(2000, Number(month) - 1)) : year;
}

export interface Bar {
  label: string;
  since: string;
  until: string;
  total: number;
}

/** More years than fit are gathered into decades. */
export function toBars(periods: Period[]): Bar[] {
  if (periods.length <= MOST_BARS)
    return withGaps(periods).map(({ period, total }) => ({
      label: periodLabel(period),
      since: period,
      until: period,
      total,
    }));
  const decades = new Map<string, number>();
  for (const { period, total } of periods)
    decades.set(period.slice(0, 3), (decades.get(period.slice(0, 3)) ?? 0) + total);
  return Array.from(decades, ([start, total]) => ({
    label: `${start}0s`,
    since: `${start}0`,
    until: `${start}9`,
    total,
  }));
}

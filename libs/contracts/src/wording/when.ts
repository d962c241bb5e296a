import type { Assumption, When } from '../engine';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export const ASSUMPTIONS: Record<Assumption, string> = {
  day: 'Day taken from context',
  year: 'Year taken from context',
  relative: 'Counted from the document’s date',
  'day-month-order': 'Day and month may be swapped',
  'half-day': 'Morning or afternoon not said',
};

/** "2024", "Mar 2024" or "6 Mar 2024". */
export function describePeriod(date: string): string {
  const [year, month, day] = date.slice(0, 10).split('-');
  return [day && Number(day), month && MONTHS[Number(month) - 1], year].filter(Boolean).join(' ');
}

/** From minutes ahead of UTC: "UTC", "UTC+1" or "UTC−3:30". */
export function describeOffset(offset: number): string {
  const [hours, minutes] = [Math.floor(Math.abs(offset) / 60), Math.abs(offset) % 60];
  return offset === 0 ? 'UTC' : `UTC${offset < 0 ? '−' : '+'}${hours}${minutes ? `:${minutes}` : ''}`;
}

/** Empty for a date that has no time. */
export function describeZone(date: string): string {
  if (date.length <= 10) return '';
  const [, sign, hours, minutes] = /([+-])(\d\d):?(\d\d)$/.exec(date) ?? [];
  if (!sign) return date.endsWith('Z') ? 'UTC' : 'zone unknown';
  return describeOffset(Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)));
}

/** As exact as the evidence is, and no more: "about 6 Mar 2024, 14:30 (zone unknown)". */
export function describeWhen({ date, until, partOfDay, isApproximate }: When): string {
  const spell = (each: string): string =>
    [describePeriod(each), each.slice(11, 16)].filter(Boolean).join(', ');
  const end =
    until && (until.length > 10 && until.startsWith(date.slice(0, 11)) ? until.slice(11, 16) : spell(until));
  const zone = describeZone(date);
  return [
    isApproximate && 'about ',
    spell(date),
    partOfDay && `, ${partOfDay}`,
    end && ` to ${end}`,
    zone && ` (${zone})`,
  ]
    .filter(Boolean)
    .join('');
}

/** A browser's date field turns a typed 24 into the year 0024. Undefined for a year that needs no asking about. */
export function queryYear(date: string | null | undefined): string | undefined {
  const year = Number(date?.slice(0, 4) || NaN);
  if (!(year < 1000)) return undefined;
  const guess = year < 100 ? `Did you mean ${year + (year < 50 ? 2000 : 1900)}? ` : '';
  return `That is the year ${year}. ${guess}Give all four digits.`;
}

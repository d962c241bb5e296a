import { parseDate, type DateOrder } from '../metadata/dates';
import type { Span } from '../text/split';

const DAY = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?`,
  String.raw`\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]`,
  String.raw`\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)`,
  String.raw`\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de )?\p{L}{3,12}\.?,?[ -](?:de )?(?:\d{4}|\d\d(?!:))(?: ?г\.)?`,
  String.raw`\p{L}{3,12}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}`,
].join('|');
const CLOCK = String.raw`(\d\d?:\d\d(?::\d\d)?)(?: ?([aApP])\.? ?[mM]\b\.?)?`;
const ZONE = String.raw`(?:GMT|UTC)?([+-]\d\d:?\d\d)\b|(UTC?|GMT|[ECMP][SD]T|CES?T)\b`;
const WRITTEN = new RegExp(
  String.raw`(?<![\d\p{L}])(${DAY})(?!\d)(?:,? (?:(?:at|um|à|a las?|om|alle(?: ore)?|às|в|o|kl\.?|-) )?${CLOCK}(?: ?(?:${ZONE}))?)?`,
  'gu',
);
/** The names that the mail standard fixes, and two that mean one thing everywhere. */
const ZONES: Record<string, string> = {
  UT: 'Z',
  UTC: 'Z',
  GMT: 'Z',
  EST: '-0500',
  EDT: '-0400',
  CST: '-0600',
  CDT: '-0500',
  MST: '-0700',
  MDT: '-0600',
  PST: '-0800',
  PDT: '-0700',
  CET: '+0100',
  CEST: '+0200',
};

export interface WrittenDate extends Span {
  hasClock: boolean;
  /** ISO 8601, for each order of day and month. The two are equal where the date is not ambiguous. */
  readings: Record<DateOrder, string>;
}

/** The first date in a line whose white space is single spaces, with its time and zone where they are given. */
export function findDate(line: string): WrittenDate | undefined {
  for (const match of line.matchAll(WRITTEN)) {
    const [whole, day, clock, half, offset, zone] = match;
    const time = clock ? ` ${clock}${half ? ` ${half}m` : ''} ${offset ?? ZONES[zone] ?? ''}`.trimEnd() : '';
    const read = (order: DateOrder): string | undefined =>
      parseDate(day + time) ?? parseDate(day + time, order);
    const [dayFirst, monthFirst] = [read('day-first'), read('month-first')];
    if (!dayFirst || !monthFirst) continue;
    const readings = { 'day-first': dayFirst, 'month-first': monthFirst };
    return { start: match.index, end: match.index + whole.length, hasClock: Boolean(clock), readings };
  }
  return undefined;
}

/** A date that can be read in one way only. */
export function certainDate(line: string): string | undefined {
  const readings = findDate(line.replace(/\s+/g, ' '))?.readings;
  return readings?.['day-first'] === readings?.['month-first'] ? readings?.['day-first'] : undefined;
}

/** Milliseconds, to compare dates by. A time with no zone counts as UTC. */
export function instantOf(date: string): number {
  return Date.parse(/T[\d:]+$/.test(date) ? `${date}Z` : date);
}

export function utcOffset(minutes: number): string {
  return (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}

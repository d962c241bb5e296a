export { capitalise, formatPercent, formatScore, formatTimes, sentenceCase } from '@trails/contracts';

const numbers = new Intl.NumberFormat('en');
const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export const formatNumber = (value: number): string => numbers.format(value);

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

/** A time on the server's clock, in the reader's time zone. */
export const formatMoment = (iso: string): string => moments.format(new Date(iso));

/** A source's own date, as the source gives it: never moved to the reader's time zone. */
export function formatSourceDate(iso: string): string {
  const day = new Date(iso.slice(0, 10));
  if (iso.length < 10 || Number.isNaN(day.getTime())) return iso;
  return [days.format(day), iso.slice(11, 16)].filter(Boolean).join(', ');
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

/** At most `length` characters, cut between words where that loses little. */
export function shorten(text: string, length: number): string {
  const characters = [
    ...text
      .slice(0, length * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  if (characters.length <= length) return characters.join('');
  const gap = characters.lastIndexOf(' ', length - 1);
  const kept = characters.slice(0, gap > 0.6 * length ? gap : length - 1).join('');
  return `${kept.replace(/[\s,;:-]+$/, '')}…`;
}

/** A day that the reader picked, as a moment in their own time zone. */
export function momentOf(day: string | null, time: string): string | undefined {
  const moment = new Date(`${day}T${time}`);
  return moment.getFullYear() >= 1000 && moment.getFullYear() <= 9999 ? moment.toISOString() : undefined;
}

/** The reader's own day and time, with their zone. */
export function nowHere(): string {
  const offset = -new Date().getTimezoneOffset();
  return new Date(Date.now() + offset * 60_000).toISOString().slice(0, 19) + isoOffset(offset);
}

/** From minutes ahead of UTC: "+01:00". */
export function isoOffset(offset: number): string {
  return (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
}

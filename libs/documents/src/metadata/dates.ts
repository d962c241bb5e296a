import { monthNumber } from './months';

export type DateOrder = 'day-first' | 'month-first';

const MAX_DATE_CHARS = 60;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+|^\p{L}+,\s+|\s*\(\p{L}+\)/giu;
const TIME =
  /(?:T|,?\s+(?:at\s+|-\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]\.?m\.?)?\s*(Z|UTC|GMT|[+-]\d\d:?\d\d|[A-Z]{3,4})?$/i;
const MILITARY_TIME = /(\p{L} \d{4}) +(\d\d)(\d\d)$/u;
const YEAR_FIRST = /^(\d{4})(?:[-/.]|[年년]\s?)(\d{1,2})(?:[-/.]|[月월]\s?)(\d{1,2})[日일.]?$/;
const YEAR_LAST = /^(\d{1,2})([-/.])\s?(\d{1,2})\2\s?(\d{4}|\d\d)$/;
const DAY_MONTH =
  /^(\d{1,2})(?:st|nd|rd|th|er|\.)?[\s-]*(?:(?:of|de)\s+)?(\p{L}+)\.?,?[\s-]*(?:(?:of|de)\s+)?(\d{4}|\d\d)(?:\s*г\.?)?$/iu;
const MONTH_DAY = /^(\p{L}+)\.?\s*(?:of\s+)?(\d{1,2})(?:st|nd|rd|th)?(?:,\s*|\s+)(?:of\s+)?(\d{4})$/iu;

/**
 * Reads text that is a date and nothing else, as ISO 8601. It never guesses: 01/02/2024 is a date
 * only where `order` is known.
 */
export function parseDate(text: string, order?: DateOrder): string | undefined {
  if (!text || text.length > MAX_DATE_CHARS) return undefined;
  const bare = text.trim().replace(WEEKDAY, '').replace(MILITARY_TIME, '$1 $2:$3');
  const time = TIME.exec(bare);
  const day = parseDay(bare.slice(0, time?.index), order);
  return day && time ? day + clockTime(time) : day;
}

export function isoDateTime(epochMs: number): string | undefined {
  const date = new Date(Math.round(epochMs / 1000) * 1000);
  return Number.isNaN(date.getTime()) ? undefined : `${date.toISOString().slice(0, -5)}Z`;
}

function parseDay(text: string, order?: DateOrder): string | undefined {
  let match = YEAR_FIRST.exec(text);
  if (match) return isoDay(match[1], Number(match[2]), match[3]);
  if ((match = DAY_MONTH.exec(text))) return isoDay(match[3], monthNumber(match[2]), match[1]);
  if ((match = MONTH_DAY.exec(text))) return isoDay(match[3], monthNumber(match[1]), match[2]);
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first, separator, second, year] = match;
  const dayFirst = isoDay(year, Number(second), first);
  const monthFirst = isoDay(year, Number(first), second);
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst;
  if (order) return order === 'day-first' ? dayFirst : monthFirst;
  // Those who write dates with dots put the day first.
  return separator === '.' ? dayFirst : undefined;
}

function isoDay(year: string, month: number | undefined, day: string): string | undefined {
  if (month === undefined) return undefined;
  // Two-digit years turn over where they do in spreadsheets.
  const fullYear = year.length === 4 ? Number(year) : Number(year) + (Number(year) < 30 ? 2000 : 1900);
  const date = new Date(Date.UTC(fullYear, month - 1, Number(day)));
  const exists = date.getUTCFullYear() === fullYear && date.getUTCMonth() === month - 1;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

function clockTime([, hour, minute, second = '00', half, zone = '']: RegExpExecArray): string {
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  if (hours > 23 || Number(minute) > 59 || Number(second) > 59) return '';
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : '';
  const clock = `T${String(hours).padStart(2, '0')}:${minute}:${second}`;
  const suffix = /^(Z|UTC|GMT)$/i.test(zone) ? 'Z' : offset;
  // Spreadsheets add midnight to a date that has no time.
  return clock === 'T00:00:00' && !suffix ? '' : clock + suffix;
}

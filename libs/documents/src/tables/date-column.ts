import { isoDateTime, parseDate, type DateOrder } from '../metadata/dates';

const DAY_MS = 86_400_000;
const SPREADSHEET_DAY_OF_1970 = 25_569;

export interface DateColumn {
  dates: (string | undefined)[];
  /** Set where some value could be read both ways. Such values have no date. */
  warning?: string;
}

/** Reads a column of dates together, since one 13/01/2024 settles what 01/02/2024 means. */
export function readDateColumn(name: string, values: string[]): DateColumn {
  const order = provenOrder(values);
  const dates = values.map((value) => parseDate(value, order) ?? numericDate(value));
  const unclear = values.find((value, index) => !dates[index] && parseDate(value, 'day-first'));
  if (!unclear) return { dates };
  return {
    dates,
    warning: `"${unclear}" in "${name}" could be day/month or month/day, so rows like it have no date. Write dates as YYYY-MM-DD.`,
  };
}

/** Whether the day or the month comes first, where some of the dates show it. */
export function provenOrder(values: string[]): DateOrder | undefined {
  let proven: DateOrder | undefined;
  for (const value of values) {
    const [, first, second] = /^(\d{1,2})[-/.](\d{1,2})[-/.]/.exec(value) ?? [];
    const order = Number(first) > 12 ? 'day-first' : Number(second) > 12 ? 'month-first' : undefined;
    if (order && proven && order !== proven) return undefined;
    proven ??= order;
  }
  return proven;
}

/** A spreadsheet's count of days, YYYYMMDD, or Unix time in seconds or milliseconds. */
function numericDate(value: string): string | undefined {
  if (/^[2-5]\d{4}(\.\d+)?$/.test(value)) {
    return parseDate(isoDateTime((Number(value) - SPREADSHEET_DAY_OF_1970) * DAY_MS)?.slice(0, -1) ?? '');
  }
  if (/^(19|20)\d{6}$/.test(value)) return parseDate(value.replace(/(....)(..)/, '$1-$2-'));
  if (/^1\d{9}(\.\d+)?$/.test(value)) return isoDateTime(Number(value) * 1000);
  return /^1\d{12}$/.test(value) ? isoDateTime(Number(value)) : undefined;
}

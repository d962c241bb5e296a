const DAY_MS = 86_400_000;

export const twoDigits = (value: number): string => String(value).padStart(2, '0');
const midnightOf = (day: string): number => new Date(day).getTime();

/** Undefined for a day that does not exist. */
export function dayOf(year: number, month: number, day: number): string | undefined {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const length = month === 2 ? 28 + Number(isLeap) : 31 - (((month - 1) % 7) % 2);
  const exists = year >= 1000 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= length;
  return exists ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

export const yearOf = (date: string): number => Number(date.slice(0, 4));

/** From 0 for Sunday. */
export const weekdayOf = (day: string): number => new Date(day).getUTCDay();

export function addDays(day: string, days: number): string {
  return new Date(midnightOf(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Gives a month, since the day may not exist in it. */
export function addMonths(day: string, months: number): string {
  const total = yearOf(day) * 12 + Number(day.slice(5, 7)) - 1 + months;
  return `${Math.floor(total / 12)}-${twoDigits((total % 12) + 1)}`;
}

export function daysBetween(one: string, other: string): number {
  return Math.abs(midnightOf(one) - midnightOf(other)) / DAY_MS;
}

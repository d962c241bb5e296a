import type { Corpus } from '../corpus';
import { MONTHS, wordAt } from './figures';
import { GAP_SENTENCE, GAP_SPACE, gapBefore } from './tokens';

/** A day as one integer: 20140120. */
export type CalendarDate = number;

const MONTH_NUMBERS = new Map(
  MONTHS.flatMap((name, index) =>
    [name, name.slice(0, 3)].map((each) => [each.toLowerCase(), index + 1] as const),
  ),
);
const ORDINAL_ENDINGS: Record<number, string> = {
  1: 'st',
  2: 'nd',
  3: 'rd',
  21: 'st',
  22: 'nd',
  23: 'rd',
  31: 'st',
};
/** By day of the month: "5", "05" and "5th". */
const DAY_SPELLINGS = Array.from({ length: 32 }, (_, day) => [
  ...new Set([`${day}`, `${day}`.padStart(2, '0'), `${day}${ORDINAL_ENDINGS[day] ?? 'th'}`]),
]);
const DAY_NUMBERS = new Map(
  DAY_SPELLINGS.flatMap((spellings, day) => spellings.map((each) => [each, day] as const)),
);

export function spellingsOfDay(date: CalendarDate): string[] {
  return DAY_SPELLINGS[date % 100];
}

export function spellDate(date: CalendarDate): string {
  return `${date % 100} ${MONTHS[(Math.floor(date / 100) % 100) - 1]} ${Math.floor(date / 10_000)}`;
}

/**
 * The day whose year stands at a token, between two limits: 2014-01-20, 20 January 2014, Jan 20th, 2014 or
 * 20.1.2014. Months are named in English. "3/4/2014" could be either of two days, and is read as neither.
 */
export function dateAround(corpus: Corpus, at: number, start: number, end: number): CalendarDate | undefined {
  const word = (offset: number): string =>
    at + offset >= start && at + offset < end ? wordAt(corpus, at + offset) : '';
  const day = (offset: number): number => DAY_NUMBERS.get(word(offset)) ?? 0;
  const isTight = (offset: number): boolean =>
    ![GAP_SPACE, GAP_SENTENCE].includes(gapBefore(corpus.tokens[at + offset]));
  const dateOf = (month: number, dayOfMonth: number): CalendarDate | undefined =>
    month >= 1 && month <= 12 && dayOfMonth >= 1
      ? Number(word(0)) * 10_000 + month * 100 + dayOfMonth
      : undefined;

  const [monthLast, monthFirst] = [MONTH_NUMBERS.get(word(-1)), MONTH_NUMBERS.get(word(-2))];
  if (monthLast) return dateOf(monthLast, day(word(-2) === 'of' ? -3 : -2));
  if (monthFirst) return dateOf(monthFirst, day(-1));
  const [first, second] = [day(-2), day(-1)];
  if (first > 0 && second > 0 && isTight(-1) && isTight(0)) {
    const isAmbiguous = first !== second && Math.max(first, second) <= 12;
    return isAmbiguous ? undefined : dateOf(Math.min(first, second), Math.max(first, second));
  }
  return isTight(1) && isTight(2) ? dateOf(day(1), day(2)) : undefined;
}

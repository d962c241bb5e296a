import { PARTS_OF_DAY } from '@trails/contracts';
import { addDays, addMonths, weekdayOf, yearOf } from './calendar';
import { type Meaning, type Rule, rule, type Spot } from './mention';

const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
export const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const PART = `(${PARTS_OF_DAY.join('|')})`;
const STEPS: Record<string, number> = { yesterday: -1, last: -1, today: 0, this: 0, tomorrow: 1, next: 1 };

function relative(
  source: string,
  read: (words: string[], today: string, spot: Spot) => Meaning | undefined,
): Rule {
  return rule(`${source}\\b`, (match, spot) => {
    const words = Array.from(match, (word) => word?.toLowerCase());
    const meaning = spot.today ? read(words, spot.today, spot) : undefined;
    return meaning && { ...meaning, assumption: 'relative' };
  });
}

const partOf = (word?: string): Meaning['partOfDay'] => PARTS_OF_DAY.find((part) => part === word);

function shifted(today: string, count: number, unit: string): string {
  if (unit === 'year') return String(yearOf(today) + count);
  return unit === 'month' ? addMonths(today, count) : addDays(today, count * (unit === 'week' ? 7 : 1));
}

export const AGO: Rule = relative(
  String.raw`(\d\d?|${NUMBER_WORDS.join('|')})\s+(day|week|month|year)s?\s+ago`,
  ([, number, unit], today) => ({
    date: shifted(today, -(Number(number) || NUMBER_WORDS.indexOf(number) + 1), unit),
    isApproximate: unit !== 'day',
  }),
);

/** Dates that are counted from the document's own. */
export const RELATIVE_DATES: Rule[] = [
  relative(
    String.raw`(yesterday|today|tomorrow)(?:\s+${PART})?`,
    ([written, word, part], today, { before, after }) => {
      // A newspaper's name, as in "Harbour News Today".
      const isName = /[A-Z]\w*\s$/.test(before) && /^\s*(?:\n|$)/.test(after) && written === 'today';
      if (isName) return undefined;
      const steps = STEPS[word] * (/day (?:before|after)\s+$/i.test(before) ? 2 : 1);
      return { date: addDays(today, steps), partOfDay: partOf(part) };
    },
  ),
  relative('tonight', (_, today) => ({ date: today, partOfDay: 'night' })),
  relative(String.raw`(this|last)\s+${PART}`, ([, word, part], today) => ({
    date: addDays(today, STEPS[word]),
    partOfDay: partOf(part),
  })),
  relative(String.raw`(last|next)\s+(week|month|year)`, ([, word, unit], today, { before }) => {
    // "In the last year" is a length of time, and "the next week" follows some other day.
    if (/\b(?:the|its|his|her|their|our|my)\s+$/i.test(before)) return undefined;
    const date = shifted(today, STEPS[word], unit);
    if (unit !== 'week') return { date };
    const monday = addDays(date, -((weekdayOf(date) + 6) % 7));
    return { date: monday, until: addDays(monday, 6), isApproximate: true };
  }),
  relative(
    String.raw`(?:(last|next|this)\s+)?(${WEEKDAYS.join('|')})(?:\s+${PART})?`,
    ([, word, name, part], today, spot) => {
      if (/\b(?:every|each|a|any|the|following|previous|that)\s+$/i.test(spot.before)) return undefined;
      const ahead = (WEEKDAYS.indexOf(name) - weekdayOf(today) + 7) % 7;
      const isAhead = word === 'next' || (word !== 'last' && spot.looksAhead());
      const days = ahead === 0 ? 7 * (STEPS[word] ?? 0) : isAhead ? ahead : ahead - 7;
      return { date: addDays(today, days), partOfDay: partOf(part) };
    },
  ),
  AGO,
];

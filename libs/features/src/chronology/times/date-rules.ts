import { monthNumber, parseDate } from '@trails/documents';
import { dayOf, daysBetween, twoDigits, yearOf } from './calendar';
import { type Meaning, type Rule, rule, type Spot } from './mention';

const WORD = String.raw`([a-zà-ÿąśźа-я]{3,12})\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|er)?`;
const YEAR = String.raw`((?:1[5-9]|2[01])\d\d)(?![\d%]|[.,:]\d)`;
const GAP = String.raw`\s{1,3}`;
const OF = `(?:(?:of|de)${GAP})?`;
const TO = String.raw`\s?(?:[-–]|to|and|through)\s?`;

const BEFORE_A_YEAR =
  /\b(?:in|since|until|till|by|from|between|during|before|after|around|circa|early|late|mid|year|(?:spring|summer|autumn|fall|winter|start|beginning|end|quarter|half) of)[\s-]+$/i;
const BEFORE_A_MONTH = /\b(?:in|since|until|during|last|next|early|late|mid|(?:end|beginning) of)[\s-]+$/i;
const COUNTED = /^[\s-]?(?:[km]?m\b|[a-z]+[^\W_aisu]s\b|people|men|feet|hours|hrs|[kmg]w)/;
/** A date with no year is taken for a past one, unless it lies this near ahead. */
const NEAR_DAYS = 60;

function capitalMonth(word: string): number | undefined {
  return word[0] === word[0].toLowerCase() ? undefined : monthNumber(word);
}

/** Of the years around the document's, the one that the tense and the distance suggest. */
function inLikelyYear(month: number, day: number, spot: Spot): string | undefined {
  const { today } = spot;
  if (!today) return undefined;
  const days = [-1, 0, 1].flatMap((step) => dayOf(yearOf(today) + step, month, day) ?? []);
  const near = days.find((each) => daysBetween(each, today) <= NEAR_DAYS);
  return (
    near ?? (spot.looksAhead() ? days.find((each) => each > today) : days.findLast((each) => each < today))
  );
}

function readDay(
  word: string,
  [day, lastDay, year]: (string | undefined)[],
  spot: Spot,
): Meaning | undefined {
  // Without a year, "10 may" and "3 ago" are other words.
  const month = year ? monthNumber(word) : capitalMonth(word);
  if (!month) return undefined;
  const date = year ? dayOf(Number(year), month, Number(day)) : inLikelyYear(month, Number(day), spot);
  if (!date) return undefined;
  const until = Number(lastDay) > Number(day) ? dayOf(yearOf(date), month, Number(lastDay)) : undefined;
  return { date, until, assumption: year ? undefined : 'year' };
}

function readFigures([written]: string[], { today }: Spot): Meaning | undefined {
  const plain = parseDate(written);
  if (plain) return { date: plain };
  const readings = [parseDate(written, 'day-first'), parseDate(written, 'month-first')].flatMap(
    (day) => day ?? [],
  );
  if (today) readings.sort((left, right) => daysBetween(left, today) - daysBetween(right, today));
  const [date] = readings;
  return date ? { date, assumption: date === today ? undefined : 'day-month-order' } : undefined;
}

/** Dates that open with a figure. */
export const FIGURE_DATES: Rule[] = [
  rule(
    String.raw`((?:1[5-9]|2[01])\d\d)([-/.])(\d\d?)\2(\d\d?)(?:T(?=\d)|(?!\w|[-/.]\d))`,
    ([, year, , month, day]) => {
      const date = dayOf(Number(year), Number(month), Number(day));
      return date ? { date } : undefined;
    },
  ),
  // With a short year, only slashes: 1.2.10 is a version or a clause.
  rule(String.raw`\d\d?(?:([-/.])\d\d?\1(?:1[5-9]|2[01])\d\d|/\d\d?/\d\d)(?!\w|[-/.]\d)`, readFigures),
  rule(String.raw`\d\d?-[a-z]{3}-(?:\d\d){1,2}\b`, readFigures),
  rule(
    `${DAY}(?:${TO}${DAY})?\\.?${GAP}${OF}${WORD}(?:,?${GAP}${OF}${YEAR}|(?<!\\.)(?![a-zà-ÿ]))`,
    ([, day, lastDay, word, year], spot) => readDay(word, [day, lastDay, year], spot),
  ),
  rule(String.raw`(1[5-9]\d0|20\d0)['’]?s\b`, ([, year]) => ({
    date: year,
    until: String(Number(year) + 9),
    isApproximate: true,
  })),
  rule(`${YEAR}(?:${TO}${YEAR})?(?![\\w/]|-\\d)`, ([, date, until], { before, after }) => {
    const isSpan = until > date && Number(until) - Number(date) < 100 && Number(until) % 100 !== 0;
    const opensEntry = /(?:^|\n)\s*$/.test(before) && /^\s?[-–—:]\s/.test(after);
    if (!isSpan && !opensEntry && !BEFORE_A_YEAR.test(before)) return undefined;
    // "In 2009 protests grew" opens a sentence. "In 2000 homes" counts them.
    if (COUNTED.test(after) && !/\b[A-Z]\w+\s+$/.test(before)) return undefined;
    return { date, until: until > date ? until : undefined };
  }),
];

/** Dates that open with a month's name. */
export const MONTH_DATES: Rule[] = [
  rule(
    `${WORD}${GAP}(?:the${GAP}|of${GAP})?${DAY}(?:[-–]${DAY})?(?:(?:,\\s{0,3}|${GAP})${OF}${YEAR}|(?![\\w%]|[.,:]\\d))`,
    ([, word, day, lastDay, year], spot) => readDay(word, [day, lastDay, year], spot),
  ),
  rule(`${WORD},?${GAP}${OF}${YEAR}`, ([, word, year]) => {
    const month = monthNumber(word);
    return month ? { date: `${year}-${twoDigits(month)}` } : undefined;
  }),
  rule(
    String.raw`(May|[A-Z][a-z]{3,8})\b(?! [A-Z]|['’]s)`,
    ([, word], spot) => {
      const month = BEFORE_A_MONTH.test(spot.before) ? monthNumber(word) : undefined;
      if (!month || !spot.today) return undefined;
      const ahead = month - Number(spot.today.slice(5, 7));
      const [isNext, isLast] = [/next\s+$/i.test(spot.before), /(?:last|since)\s+$/i.test(spot.before)];
      const step =
        isNext || (!isLast && spot.looksAhead())
          ? Number(ahead < Number(isNext))
          : -Number(ahead > -Number(isLast));
      return { date: `${yearOf(spot.today) + step}-${twoDigits(month)}`, assumption: 'year' };
    },
    '',
  ),
];

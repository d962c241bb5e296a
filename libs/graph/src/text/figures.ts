import type { Corpus } from '../corpus';
import { GAP_JOINED, GAP_PAUSE, gapBefore, hasCapital, wordOf } from './tokens';
import { wordList } from './word-list';

export type FigureKind = 'number' | 'code' | 'time' | 'date' | 'year' | 'month' | 'day' | 'weekday';

/** A number, or a part of a date, from token `start` up to `end`. Equal values are written alike. */
export interface Figure {
  kind: FigureKind;
  value: string;
  start: number;
  end: number;
}

export const MONTHS = wordList(
  'January February March April May June July August September October November December',
);
const WEEKDAYS = wordList('Monday Tuesday Wednesday Thursday Friday Saturday Sunday');
const UNITS = wordList(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`);
const TENS = wordList('twenty thirty forty fifty sixty seventy eighty ninety');

const NUMBER_WORDS = new Map([
  ...UNITS.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
]);
const MULTIPLIERS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }),
);
const CALENDAR_WORDS = new Map<string, Pick<Figure, 'kind' | 'value'>>([
  ...MONTHS.map((value) => [value.toLowerCase(), { kind: 'month', value }] as const),
  ...WEEKDAYS.map((value) => [value.toLowerCase(), { kind: 'weekday', value }] as const),
]);

/** Digits in any language; spelled numbers, months and weekdays in English. */
export function readFigures(corpus: Corpus, start: number, limit: number): Figure[] {
  const figures: Figure[] = [];
  for (let at = start; at < limit; at++) {
    const figure = figureAt(corpus, at, limit);
    if (!figure) continue;
    multiply(corpus, figure, limit);
    const previous = figures.at(-1);
    const follows =
      previous && (previous.end === at || (previous.end + 1 === at && wordAt(corpus, at - 1) === 'of'));
    if (follows && figure.kind === 'month' && isDay(previous)) previous.kind = 'day';
    else if (follows && previous.kind === 'month' && isDay(figure)) figure.kind = 'day';
    figures.push(figure);
    at = figure.end - 1;
  }
  return figures;
}

export function looksLikeYear(word: string): boolean {
  return /^(1[5-9]|20)\d\d$/.test(word);
}

export function wordAt({ words, tokens }: Corpus, at: number): string {
  return words[wordOf(tokens[at])] ?? '';
}

/** Takes in the "hundred" of "two hundred". */
function multiply(corpus: Corpus, figure: Figure, limit: number): void {
  for (; figure.end < limit && figure.kind === 'number'; figure.end++) {
    const product =
      Number(figure.value) * (MULTIPLIERS.get(wordAt(corpus, figure.end).replace(/s$/, '')) ?? NaN);
    if (Number.isNaN(product)) return;
    figure.value = String(Math.round(product));
  }
}

function isDay({ kind, value }: Figure): boolean {
  return kind === 'number' && Number(value) <= 31;
}

function figureAt(corpus: Corpus, start: number, limit: number): Figure | undefined {
  const word = wordAt(corpus, start);
  if (word.charCodeAt(0) <= 0x39) return digitsAt(corpus, start, limit);
  const calendar = CALENDAR_WORDS.get(word);
  if (calendar) return hasCapital(corpus.tokens[start]) ? { ...calendar, start, end: start + 1 } : undefined;
  const value = NUMBER_WORDS.get(word);
  // "One" is more often a pronoun than a count.
  if (value === undefined || value === 1) return undefined;
  const unit = value >= 20 && start + 1 < limit ? (NUMBER_WORDS.get(wordAt(corpus, start + 1)) ?? 0) : 0;
  return { kind: 'number', value: String(value + unit), start, end: start + (unit > 0 ? 2 : 1) };
}

/** The tokenizer has cut "6:40" and "2014/01/20" into groups of digits. An amount is one word. */
function digitsAt(corpus: Corpus, start: number, limit: number): Figure | undefined {
  const groups = [wordAt(corpus, start).replace(/(st|nd|rd|th)$/, '')];
  const gaps: number[] = [];
  let end = start + 1;
  for (; end < limit && /^\d+$/.test(wordAt(corpus, end)); end++) {
    const gap = gapBefore(corpus.tokens[end]);
    const startsYear = groups.length === 1 && wordAt(corpus, end).length === 4;
    if ((gap !== GAP_JOINED && gap !== GAP_PAUSE) || startsYear) break;
    gaps.push(gap);
    groups.push(wordAt(corpus, end));
  }
  const written = groups.reduce(
    (text, group, at) => text + (gaps[at - 1] === GAP_JOINED ? '.' : ',') + group,
  );
  const halfOfDay = end < limit && /^[ap]m$/.test(wordAt(corpus, end));
  if (halfOfDay || /^[012]?\d,[0-5]\d$/.test(written)) {
    // On a twelve-hour dial, so that "17:00" and "5 PM" agree.
    return {
      kind: 'time',
      value: `${Number.parseInt(groups[0]) % 12 || 12}:${groups[1] ?? '00'}`,
      start,
      end,
    };
  }
  if (looksLikeYear(written)) return { kind: 'year', value: written, start, end };
  if (groups.length === 1 && /^\d+(\.\d+)?$/.test(written))
    return { kind: 'number', value: String(Number(written)), start, end };
  return { kind: /^\d+([,.]\d+){2}$/.test(written) ? 'date' : 'code', value: groups.join('-'), start, end };
}

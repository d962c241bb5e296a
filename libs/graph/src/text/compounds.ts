import { CAPITALS, LETTERS, LOWER_CASE } from './characters';
import {
  AMOUNT,
  digitsOf,
  foldCode,
  hasIbanChecksum,
  looksLikeIban,
  matchEnd,
  TEN_DIGIT_PHONE,
} from './codes';

const YEAR = '(?:19|20)\\d\\d';
const PERIOD = '(?:[QH][1-4]|[1-4][QH])';
/** The first of two things that were typed with no space: `FY2018`, `Q22023`, `2023Q2`, `100km`, `Room101`. */
const GLUED = new RegExp(
  `^(?:${PERIOD}(?=${YEAR}$|FY\\d)|[${LETTERS}]{2,}(?=${YEAR}${PERIOD}?$)|${YEAR}(?=[${LETTERS}]{2,}$|${PERIOD}$)|` +
    `\\d+(?=(?!st|nd|rd|th)[${LOWER_CASE}]{2,}$)|[${LETTERS}][${LOWER_CASE}]{3,}(?=\\d+$))`,
);
export const DATE = new RegExp(
  `(?:${YEAR}([-./])\\d\\d?\\1\\d\\d?|\\d\\d?([-./ ])\\d\\d?\\2${YEAR})(?!\\d)`,
  'y',
);
export const YEARS = new RegExp(`^${YEAR}(?:\\D(?:${YEAR}|\\d\\d))*$`);

const BETWEEN_GROUPS = '(?:[ \\u00a0./‐‑–-]| [/–-] | ?\\(|\\)[ -]?)';
const INTERNATIONAL_PHONE = new RegExp(
  `\\(?(?:\\+ ?|00)[1-9]\\d{0,14}(?:${BETWEEN_GROUPS}\\d{1,11}){0,7}(?![\\d${LETTERS}])`,
  'y',
);
const NATIONAL_PHONE = new RegExp(`\\(?0[1-9]\\d{0,4}(?:${BETWEEN_GROUPS}\\d{2,8}){1,5}(?![:,]?\\d)`, 'y');
const CARD = /(?!(?:19|20)\d\d )\d{4}(?:(?: \d{4}){3}| \d{6} \d{5})(?![ .,]?\d)/y;
const GROUPED_IBAN = new RegExp(
  String.raw`[A-Z]{2}\d\d(?:[\s-]{1,2}[A-Z\d]{1,24}(?![${LETTERS}\d])){1,9}`,
  'iy',
);
const REFERENCE = new RegExp(
  String.raw`[A-Z\d]{1,16}(?:[-‐‑/][A-Z\d]{1,16}){1,6}(?![${LETTERS}\d]|[.,]\d)`,
  'y',
);
const CALENDAR_GROUP = /\b(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|[QH][1-4])\b|^FY/;
const INITIALS = new RegExp(
  String.raw`[${CAPITALS}](?:\. ?[${CAPITALS}](?=\.)){1,7}|[${LETTERS}](?:\.[${LETTERS}]){1,7}(?![${LETTERS}\d@]|\.[${LETTERS}\d])`,
  'y',
);
const AMPERSAND = new RegExp(String.raw`[A-Z]{1,4}&[A-Z]{1,3}(?![${LETTERS}\d])`, 'y');
const PREFIXED_SURNAME = new RegExp(
  String.raw`(?:[Oo]['’‘\x60´][${LETTERS}]|[DdMN]['’‘\x60´][${CAPITALS}])[${LETTERS}]{2,40}`,
  'y',
);

const PLAIN_NUMBER = new RegExp(
  String.raw`\d{1,8}(?:st|nd|rd|th|s)?(?![${LETTERS}\d]|[^\s,]\w|\W\d|[ )][ (/–-]{1,2}\d| [A-Z](?![a-z])| (?:thousand|[km]\b|[mb]n|[mb]illion|[Mm]io))`,
  'y',
);
const GOES_ON = new RegExp(
  String.raw`['’‘\x60´](?!s\b)[${LETTERS}]|\S\d|(?<=[A-Z]).[A-Z]{0,4}.?\d|(?<![${LETTERS}]{2})\.(?: ?[${CAPITALS}]\.|[${LETTERS}])|(?<=[A-Z])[-/&][A-Z]`,
  'y',
);

const MIN_PHONE_DIGITS = 9;
const MIN_REFERENCE_DIGITS = { alone: 9, withLetters: 3 };

export interface Span {
  start: number;
  end: number;
}

/** True inside a longer run of figures, such as a date or a version. */
export function followsFigure(text: string, at: number): boolean {
  return at > 1 && '.,:/-'.includes(text[at - 1]) && isDigit(text.charCodeAt(at - 2));
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** A year or a count, which is most figures. Nothing here need look at it further. */
export function isPlainNumber(text: string, start: number): boolean {
  return matchEnd(PLAIN_NUMBER, text, start) > start;
}

/** A quick look at a word of letters: could it and the next be one token, or one variant? */
export function mayGoOn(text: string, start: number, end: number): boolean {
  if (end + 1 >= text.length) return false;
  const endsInLowerCase = text.charCodeAt(end - 1) >= 0x61 && end - start > 1;
  if (endsInLowerCase && (text.charCodeAt(end) === 0x20 || text.charCodeAt(end + 1) === 0x20)) return false;
  return matchEnd(GOES_ON, text, end) > end;
}

/** The token that begins with the word from `start` up to `end`, if its separators are a matter of spelling. */
export function compoundAt(text: string, start: number, end: number): Span | undefined {
  if (isDigit(text.charCodeAt(start))) return figureAt(text, start, end);
  const last =
    end - start === 1
      ? Math.max(matchEnd(INITIALS, text, start), matchEnd(PREFIXED_SURNAME, text, start))
      : ibanEnd(text, start);
  const until = last > end ? last : Math.max(referenceEnd(text, start), matchEnd(AMPERSAND, text, start));
  return until > end ? { start, end: until } : undefined;
}

/** How much of a word with a digit is a token of its own. */
export function gluedLength(word: string): number {
  return GLUED.exec(word)?.[0].length ?? word.length;
}

function figureAt(text: string, start: number, end: number): Span | undefined {
  if (followsFigure(text, start)) {
    const until = '/-'.includes(text[start - 1]) ? matchEnd(AMOUNT, text, start) : start;
    return until > start ? { start, end: until } : undefined;
  }
  if (matchEnd(DATE, text, start) > start) return undefined;
  const opening = start - /(?:\(\+?|\+ ?)?$/.exec(text.slice(Math.max(0, start - 2), start))![0].length;
  const phone = phoneAt(text, opening) ?? (opening < start ? phoneAt(text, start) : undefined);
  if (phone) return phone;
  const amount = matchEnd(AMOUNT, text, start);
  if (amount > start) return { start, end: amount };
  const until = Math.max(matchEnd(CARD, text, start), referenceEnd(text, start));
  return until > end ? { start, end: until } : undefined;
}

function phoneAt(text: string, start: number): Span | undefined {
  const tenDigits = matchEnd(TEN_DIGIT_PHONE, text, start);
  if (tenDigits > start) return { start, end: tenDigits };
  const abroad = matchEnd(INTERNATIONAL_PHONE, text, start);
  let number = text.slice(start, abroad > start ? abroad : matchEnd(NATIONAL_PHONE, text, start));
  // A row of changes, such as "+1.25 3.50 4.20".
  if (number === '' || /\.\d+ \d+\./.test(number)) return undefined;
  const count = (): number => digitsOf(number.replace(/^00|\(0\)/, '')).length;
  const most = abroad === start ? 12 : /^\W*(?:00)?[17]/.test(number) ? 11 : 13;
  // Another figure may follow with only a space between.
  while (count() > most && number.includes(' ')) number = number.slice(0, number.lastIndexOf(' '));
  if (count() < MIN_PHONE_DIGITS || !/\d$/.test(number)) return undefined;
  return {
    start: number[0] === '(' && !number.includes(')') ? start + 1 : start,
    end: start + number.length,
  };
}

/** The checksum says which group is the last. A mistyped number ends with its last group of digits. */
function ibanEnd(text: string, start: number): number {
  const groups = text.slice(start, matchEnd(GROUPED_IBAN, text, start));
  let unchecked = start;
  for (const { index, 0: group } of groups.matchAll(/\w+/g)) {
    const end = index + group.length;
    const word = foldCode(groups.slice(0, end).toLowerCase());
    if (!looksLikeIban(word)) continue;
    if (hasIbanChecksum(word)) return start + end;
    if (/^\S{4}(?:[\s-]+[A-Z\d]{4})+[\s-]+\d{1,4}$/.test(groups.slice(0, end))) unchecked = start + end;
  }
  return unchecked;
}

function referenceEnd(text: string, start: number): number {
  const end = matchEnd(REFERENCE, text, start);
  if (end === start) return start;
  const reference = text.slice(start, end);
  const least = /[A-Z]/.test(reference) ? MIN_REFERENCE_DIGITS.withLetters : MIN_REFERENCE_DIGITS.alone;
  const figures = reference.match(/\d+/g) ?? [];
  const isCalendar = YEARS.test(figures.join('-')) || CALENDAR_GROUP.test(reference);
  return figures.join('').length >= least && !isCalendar ? end : start;
}

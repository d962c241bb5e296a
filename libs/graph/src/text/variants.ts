import { CAPITALS, LETTERS } from './characters';
import { digitsOf, foldCode, isAmount, looksLikeIban, matchEnd } from './codes';
import { DATE, followsFigure, isDigit, YEARS } from './compounds';
import { latinSpellings } from './latin-spellings';

/**
 * A variant is a further spelling under which a passage is found. Only passages get them, so a question never asks for
 * more than was typed.
 */

const JOINED_CODE = new RegExp(
  String.raw`(?:[A-Z\d]{1,16}|[${LETTERS}]{1,4})(?:[-‐‑–./_](?:[A-Z\d]{1,16}|[${LETTERS}]{1,4})){1,7}(?![${LETTERS}\d])`,
  'y',
);
const SPACED_CODE = new RegExp(
  String.raw`(?:[A-ZÄÖÜ]{1,4}|[A-Z]{0,4}\d{1,10}[A-Z]{0,3})(?:[ ./-](?:[A-Z]{1,4}|[A-Z]{0,4}\d{1,10}[A-Z]{0,3})){1,4}(?![${LETTERS}\d]|,\d)`,
  'y',
);
const SPACED_DIGITS = /(?<!\d )\d{1,8}(?: \d{2,8}){1,5}(?![ .,]?\d)/y;
/** What follows the apostrophe is no English ending. */
const INNER_APOSTROPHE = new RegExp(
  String.raw`[${CAPITALS}][${LETTERS}]{1,20}['’‘\x60](?!(?:s|t|d|m|re|ve|ll)\b)[${LETTERS}]{1,20}`,
  'y',
);
const SCALED = /(\d{1,3}(?:[.,]\d{1,2})?) ?(thousand|k|million|mio|mn|m|billion|bn)\b/iy;
const SCALES: Record<string, number> = { t: 1e3, k: 1e3, m: 1e6, b: 1e9 };
const MIN_CODE_LENGTH = 5;
const MIN_SPACED_DIGITS = 7;

/** The parts of a token that has several, and a name as Latin letters spell it. */
export function variantsOfWord(spelling: string): string[] {
  if (!/\d/.test(spelling)) {
    if (spelling.includes('&')) return spelling.split('&');
    return /^.['’‘`´]/.test(spelling) ? [spelling[0], spelling.slice(2)] : latinSpellings(spelling);
  }
  if (isAmount(spelling)) return /^\d{3,}(?=\.)/.exec(foldCode(spelling))?.slice(0, 1) ?? [];
  // A spreadsheet or a chat export drops the plus sign of a phone number.
  if (/^\d+$/.test(spelling)) return /^[1-9]\d{10,12}$/.test(spelling) ? [`+${spelling}`] : [];
  if (/^\d+(?:st|nd|rd|th|s)$/.test(spelling)) return [];
  const parts = spelling.match(/\p{L}+|\d+/gu)!;
  if (!/\p{L}/u.test(spelling)) return [...parts, digitsOf(spelling)];
  const isIban = looksLikeIban(foldCode(spelling.toLowerCase()));
  if (isIban) return spelling.replace(/\W/g, '').match(/.{1,4}/g)!;
  // A plate has its space between any two of its parts.
  return parts.length === 3 ? [...parts, parts[0] + parts[1], parts[1] + parts[2]] : parts;
}

/** What the token at `start` makes together with the next ones, where the text leaves open whether they are one. */
export function joinedVariants(text: string, start: number, end: number): string[] {
  if (followsFigure(text, start) || matchEnd(DATE, text, start) > start) return [];
  const from = (pattern: RegExp): string => text.slice(start, matchEnd(pattern, text, start));
  const found = [from(INNER_APOSTROPHE)];
  const joined = from(JOINED_CODE);
  if (/\d/.test(joined) && (/\p{L}/u.test(joined) || (digitsOf(joined).length > 5 && !YEARS.test(joined))))
    found.push(joined);
  const spaced = from(SPACED_CODE);
  for (const { index, 0: group } of spaced.includes(' ') ? spaced.matchAll(/[^ ]+/g) : []) {
    const code = spaced.slice(0, index + group.length);
    if (code.length > MIN_CODE_LENGTH && /\d/.test(code) && /[A-Z]/.test(code)) found.push(code);
  }
  if (!isDigit(text.charCodeAt(start))) return found.filter(({ length }) => length > end - start);
  const digits = from(SPACED_DIGITS);
  if (digitsOf(digits).length >= MIN_SPACED_DIGITS && !/\b(?:19|20)\d\d\b/.test(digits)) found.push(digits);
  return [...found.filter(({ length }) => length > end - start), ...scaledAmount(text, start)];
}

/** "1.25 million" is also 1250000. */
function scaledAmount(text: string, start: number): string[] {
  SCALED.lastIndex = start;
  const [, figure, scale] = SCALED.exec(text) ?? [];
  return figure
    ? [String(Math.round(Number(figure.replace(',', '.')) * SCALES[scale[0].toLowerCase()]))]
    : [];
}

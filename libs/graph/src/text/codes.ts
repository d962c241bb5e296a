/** The shapes of amounts, phone numbers and bank accounts, and the one form that all spellings of each fold to. */

const AMOUNT_SHAPES = [
  /[1-9]\d{0,2}(?:,\d{2,3}){0,5},\d{3}(?:\.\d{1,6})?/,
  /[1-9]\d{0,2}(?:\.\d{3}){1,6}(?:,\d{1,2})?/,
  /[1-9]\d{0,2}(?:['’\u00a0\u2009\u202f]\d{3}){1,6}(?:[.,]\d{1,2})?/,
  // Plain spaces also part the cells of a table, so they need a further sign.
  /[1-9]\d{0,2}(?: \d{3}){0,4} (?:000(?:[.,]\d\d)?|\d{3},\d\d)/,
  /\d{1,15}(?:\.\d{1,9}|,\d{1,2})/,
];
export const AMOUNT = new RegExp(
  `(?:${AMOUNT_SHAPES.map(({ source }) => source).join('|')})(?![.,]?\\d)`,
  'y',
);
/** Three digits after the only kind of separator are thousands, so `1.250` is `1,250`. */
const WHOLE_AMOUNT = /^[1-9]\d{0,2}(\D)(?:\d{2,3}\1)*\d{3}$/;

/** In threes and a four as in North America, or with two twos at the end as in Russia. */
export const TEN_DIGIT_PHONE =
  /(?:[18][ .-]?(?=\(|\d{3}\D))?(?:\(\d{3}\)[ -]?|\d{3}[ .-])\d{3}[ .-](?:\d{4}|\d\d-\d\d)(?![.,-]?\d)/y;
const INTERNATIONAL = /^\(?(?:\+|00(?=[1-9](?:\D*\d){8}))/;
/** No calling code begins another. Those that are not listed have three digits. */
const CALLING_CODE = /^(?:00)?(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})0?/;
const WITH_TRUNK_PREFIX = /^0[1-9]\d{7,10}$/;
const IBAN = /^[a-z]{2}\d\d(?=(?:[a-z]*\d){6})[a-z\d]{11,30}$/;

/** Where a sticky pattern's match at `start` ends, or `start` if there is none. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

export function isAmount(spelling: string): boolean {
  return matchEnd(AMOUNT, spelling, 0) === spelling.length;
}

export function isPhoneNumber(spelling: string): boolean {
  if (/\p{L}/u.test(spelling) || isAmount(spelling)) return false;
  return INTERNATIONAL.test(spelling) || matchEnd(TEN_DIGIT_PHONE, spelling, 0) === spelling.length;
}

export function looksLikeIban(word: string): boolean {
  return IBAN.test(word);
}

/** ISO 13616's check, on a folded word. */
export function hasIbanChecksum(word: string): boolean {
  let rest = 0;
  for (const character of word.slice(4) + word.slice(0, 4)) {
    const value = Number.parseInt(character, 36);
    rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
  }
  return rest === 1;
}

/** An account number, say. Five characters leave out years. */
export function looksLikeIdentifier(word: string): boolean {
  return word.length >= 5 && /\d{3}/.test(word) && !/^\d{4}s$/.test(word);
}

/**
 * For a lower-case spelling with a digit. An amount keeps its decimal point, a phone number loses its country and
 * trunk prefixes, and everything loses its separators.
 */
export function foldCode(spelling: string): string {
  if (isAmount(spelling)) return foldAmount(spelling);
  const bare = spelling.replace(/[^\p{L}\p{N}\p{M}]/gu, '');
  if (bare.length < 8 || /\D/.test(bare)) return bare;
  if (INTERNATIONAL.test(spelling)) return bare.replace(CALLING_CODE, '');
  if (WITH_TRUNK_PREFIX.test(bare)) return bare.slice(1);
  return isPhoneNumber(spelling) ? bare.slice(-10) : bare;
}

function foldAmount(spelling: string): string {
  if (WHOLE_AMOUNT.test(spelling)) return digitsOf(spelling);
  const point = spelling.search(/\D\d+$/);
  const decimals = spelling.slice(point + 1).replace(/0+$/, '');
  return digitsOf(spelling.slice(0, point)) + (decimals && `.${decimals}`);
}

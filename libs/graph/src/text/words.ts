import { stem as stemEnglish } from 'porter2';
import type { newStemmer, Stemmer } from 'snowball-stemmers';
import { foldCode } from './codes';
import { onFirstUse } from './on-first-use';
import { STOP_WORDS } from './stop-words';

const PLAIN = /^[A-Za-z]*$/;
/** Accents, Arabic and Hebrew vowel marks, apostrophes, stops, ampersands, and what a line break or a typesetter leaves inside a word. */
const IGNORED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|[\u0640\p{Cf}\s'’‘`ʼʻ.&‐-]/gu;
const UNDECOMPOSED: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};

/** The "ue" of "Mueller", which stands for an umlaut. That of "Samuel", "queen" or "shoes" does not. */
const SPELLED_UMLAUT = /(?<=^|[^aeiouq])([aou])e(?=[^aeiouy])(?![sd]$|l[aeis]?$)/g;
/** English words that would become other words. */
const NO_UMLAUT = /^(?:poe[mt]|doesn|tuesday|whoever|aer[io]|guest|duet)/;
/** ASCII letters, digits and separators, with a digit among them. */
const CODE = /^(?=\D*\d)[ -~\s’‐‑–]+$/;
const EASTERN_DIGIT = /[٠-٩۰-۹]/g;

/** Drops case, accents, ligatures and separators, so that a word matches however it was typed. */
export function foldWord(spelling: string): string {
  if (PLAIN.test(spelling)) return withoutSpelledUmlauts(spelling.toLowerCase());
  if (CODE.test(spelling)) return foldCode(spelling.toLowerCase());
  // The Cyrillic short i is a letter of its own, and word endings depend on it.
  const decomposed = spelling.normalize('NFKD').toLowerCase().replaceAll('и\u0306', 'й');
  const letters = decomposed
    .replace(IGNORED, '')
    .replace(/[ßæœøłđðþıς]/g, (letter) => UNDECOMPOSED[letter])
    .replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) & 15));
  return /\d/.test(letters) ? foldCode(letters) : withoutSpelledUmlauts(letters);
}

function withoutSpelledUmlauts(word: string): string {
  return /[aou]e/.test(word) && !NO_UMLAUT.test(word) ? word.replace(SPELLED_UMLAUT, '$1') : word;
}

/** The stemmer cuts a word's ending differently when the article is there, so the article goes first. */
const ARABIC_ARTICLE = /^(?:[وفبك]?ال|لل)(?=...)/;

/** Every ending that the English stemmer knows closes with one of these. */
const ENGLISH_ENDING = /(?:[esyi]|ion|ism|[ae]nt|ic|[eo]r|[aul]l|ed|ing)$/;

const snowball = onFirstUse<{ newStemmer: typeof newStemmer }>('snowball-stemmers');
const stemmers = new Map<string, Stemmer>();

function stemIn(language: string, word: string): string {
  if (!stemmers.has(language)) stemmers.set(language, snowball().newStemmer(language));
  return stemmers.get(language)!.stem(word) || word;
}

/** The script picks the stemmer, so a question and a document always agree. Stop words have no stem. */
export function stemWord(word: string, spelling: string): string {
  if (STOP_WORDS.has(word)) return isAcronym(spelling) ? word : '';
  const first = word.charCodeAt(0);
  if (first <= 0x39 && !word.endsWith('s')) return word;
  if (word.length === 4 && /^fy\d\d$/.test(word)) return `${word < 'fy70' ? 20 : 19}${word.slice(2)}`;
  if (first >= 0x400 && first < 0x500) return stemIn('russian', word);
  if (first >= 0x600 && first < 0x700) return stemIn('arabic', word.replace(ARABIC_ARTICLE, ''));
  return first < 0x80 && ENGLISH_ENDING.test(word) ? stemEnglish(word) : word;
}

function isAcronym(spelling: string): boolean {
  return /^(?:U\.? ?S|W\.?H\.?O|I\.?T)$/.test(spelling);
}

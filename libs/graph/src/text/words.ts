import { stem as stemEnglish } from 'porter2';
import { newStemmer, type Stemmer } from 'snowball-stemmers';
import { STOP_WORDS } from './stop-words';

const PLAIN = /^[A-Za-z0-9]*$/;
/** Accents, Arabic and Hebrew vowel marks, and what a line break or a typesetter leaves inside a word. */
const IGNORED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|[\u0640\p{Cf}\s‐-]/gu;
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

/** Drops case, accents and ligatures, so that a word matches however it was typed. */
export function foldWord(spelling: string): string {
  if (PLAIN.test(spelling)) return spelling.toLowerCase();
  // The Cyrillic short i is a letter of its own, and word endings depend on it.
  const decomposed = spelling.normalize('NFKD').toLowerCase().replaceAll('и\u0306', 'й');
  return decomposed.replace(IGNORED, '').replace(/[ßæœøłđðþıς]/g, (letter) => UNDECOMPOSED[letter]);
}

/** The stemmer cuts a word's ending differently when the article is there, so the article goes first. */
const ARABIC_ARTICLE = /^(?:[وفبك]?ال|لل)(?=...)/;

const stemmers = new Map<string, Stemmer>();

function stemIn(language: string, word: string): string {
  if (!stemmers.has(language)) stemmers.set(language, newStemmer(language));
  return stemmers.get(language)!.stem(word) || word;
}

/** The script picks the stemmer, so a question and a document always agree. Stop words have no stem. */
export function stemWord(word: string, spelling: string): string {
  if (STOP_WORDS.has(word)) return isAcronym(spelling) ? word : '';
  const first = word.charCodeAt(0);
  if (first >= 0x400 && first < 0x500) return stemIn('russian', word);
  if (first >= 0x600 && first < 0x700) return stemIn('arabic', word.replace(ARABIC_ARTICLE, ''));
  return first < 0x80 ? stemEnglish(word) : word;
}

/** Porter's rules part "director" from "directed" and "employee" from "employs". These are the stems across that gap. */
export function kindredStems(stem: string): string[] {
  if (stem.length < 5) return [];
  if (/(tor|ye|[^e]er)$/.test(stem)) return [stem.replace(/(or|e|er)$/, '')];
  return stem.endsWith('t') ? [`${stem}or`] : stem.endsWith('y') ? [`${stem}e`] : [];
}

function isAcronym(spelling: string): boolean {
  return spelling === 'US' || spelling === 'WHO' || spelling === 'IT';
}

import { escapeRegExp } from '@trails/contracts';

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;
const LEAD_IN = 70;

function wordPattern(word: string): string {
  const escaped = escapeRegExp(word);
  // A whole word, or one with a short ending, where the script has words at all.
  return UNSPACED.test(word)
    ? escaped
    : `(?<![\\p{L}\\p{N}])${escaped}\\p{L}{0,${word.length > 3 ? 3 : 1}}(?![\\p{L}\\p{N}])`;
}

/** The text in pieces; those at odd places are matches. */
export function splitAtMatches(text: string, words: string[]): string[] {
  const patterns = words
    .filter(Boolean)
    .sort((left, right) => right.length - left.length)
    .map(wordPattern);
  return patterns.length === 0 ? [text] : text.split(new RegExp(`(${patterns.join('|')})`, 'iu'));
}

/** About `length` characters of a long text, placed so that its first match shows. Cuts are marked. */
export function excerpt(text: string, words: string[], length: number): string {
  if (text.length <= length * 1.25) return text;
  const pieces = splitAtMatches(text, words);
  const firstMatch = pieces.length > 1 ? pieces[0].length : 0;
  const boundaries = Array.from(
    new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text),
    ({ index }) => index,
  );
  const wanted = firstMatch < length - LEAD_IN ? 0 : Math.min(firstMatch - LEAD_IN, text.length - length);
  const start = boundaries.findLast((index) => index <= wanted) ?? 0;
  const end = boundaries.find((index) => index >= start + length) ?? text.length;
  return `${start > 0 ? '… ' : ''}${text.slice(start, end).trim()}${end < text.length ? ' …' : ''}`;
}

export const SPACE = 1;
export const LETTER = 2;
/** A character of a script that is written without spaces between words, or with particles attached. */
export const UNSPACED = 3;
/** Holds two words together when no space follows: `Isia.Vann`, `O'Neill`, `B-movie`. */
export const JOINER = 4;
export const FULL_STOP = 5;
export const PAUSE = 6;
export const SENTENCE_END = 7;
export const LINE_END = 8;

const RULES: [RegExp, number][] = [
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]/u, UNSPACED],
  [/[\p{L}\p{N}\p{M}\u00ad]|\u200c|\u200d|\u2060/u, LETTER],
  [/[\n\u2028\u2029\f]/, LINE_END],
  [/[\s\p{Cf}&]/u, SPACE],
  [/[-‐‑_'’]/, JOINER],
  [/\./, FULL_STOP],
  [/[!?。！？؟।]/, SENTENCE_END],
];

/** Filled as characters are met: classifying all 65,536 would cost more than reading a small case. */
export const characterClasses = new Uint8Array(0x10000);

export function classify(code: number): number {
  const character = String.fromCharCode(code);
  return (characterClasses[code] = RULES.find(([pattern]) => pattern.test(character))?.[1] ?? PAUSE);
}

/**
 * Latin, Greek and Cyrillic, for use inside a character class. Compiling a pattern with Unicode's own classes
 * costs milliseconds, and each process would pay that for every pattern.
 */
export const LETTERS = 'A-Za-zÀ-ÖØ-öø-ԯḀ-ỿ';
export const CAPITALS = 'A-ZÀ-ÖØ-ÞĆČĐŁŚŞŠŻŽΑ-ΩЀ-Я';
export const LOWER_CASE = 'a-zß-öø-ÿα-ωа-џ';

import type { SeenLine, SeenWord } from './tesseract';

/** Tesseract's confidence, out of 100. */
const SURE = 80;
const [NOISE, DOUBTFUL] = [45, 66];
/** Letters of another alphabet come out as look-alikes of both cases, with digits and signs among them. */
const JUMBLED =
  /\p{Ll}\p{Lu}{2}|\p{Lu}{3}\p{Ll}\p{L}|\p{Lu}{2}\p{Ll}+\p{Lu}|\p{Ll}\p{Lu}\P{L}*$|^\p{Ll}{2,}\p{Lu}.*\p{Lu}/u;
/** Cyrillic and Greek capitals are read with confidence as the Latin ones that they resemble. */
const LOOK_ALIKES = /^\P{L}*(?:[ABCEHKMNOPTUWXYb]\P{L}*){12,}$/u;
/** What OCR makes of dust, and of the paper's edge beside a line. */
const SPECK = /^['‘’`|~_,.]{1,2}$/;
const WORD = /[\p{L}\p{M}]{3}|\p{Lo}|\d/u;
const FIGURE = /^\P{L}*\d\P{L}*\d\P{L}*\d\P{L}*$/u;

/** How far words can be believed, out of 100. Long words count for more. */
export function credit(words: SeenWord[]): number {
  let [sum, letters] = [0, 0];
  for (const { text, confidence } of words) {
    sum += text.length * (confidence < 90 && JUMBLED.test(text) ? confidence / 2 : confidence);
    letters += text.length;
  }
  return sum / Math.max(1, letters);
}

export function wordsOf(lines: SeenLine[]): SeenWord[] {
  return lines.flatMap(({ words }) => words);
}

/** The letters that were read with confidence, by which one attempt at a picture is better than another. */
export function sureLetters(lines: SeenLine[]): number {
  return wordsOf(lines).reduce(
    (sum, word) => sum + (WORD.test(word.text) && credit([word]) >= SURE ? word.text.length : 0),
    0,
  );
}

export function isLegible(words: SeenWord[]): boolean {
  return credit(words) >= DOUBTFUL;
}

export function isNoise(words: SeenWord[]): boolean {
  return credit(words) < NOISE;
}

/**
 * Keeps the lines that are text. The rest is the grain of a photograph, a drawing, handwriting or a script
 * that the chosen languages lack, of which only plain figures are kept. Counts the words that are given up.
 */
export function sift(lines: SeenLine[]): { kept: SeenLine[]; lostWords: number } {
  const paragraphs = new Map<number, SeenWord[]>();
  for (const { paragraph, words } of lines)
    paragraphs.set(paragraph, [...(paragraphs.get(paragraph) ?? []), ...words]);
  const isPoor = !isLegible(wordsOf(lines));
  const hasDoubts = lines.some(({ words }) => credit(words) < SURE);
  let lostWords = 0;
  const kept = lines.flatMap((line) => {
    const around = paragraphs.get(line.paragraph) ?? [];
    const isAlone = around.length === line.words.length;
    const needed = isPoor || !isLegible(around) ? SURE : isAlone ? DOUBTFUL : NOISE;
    const text = line.words.map((word) => word.text).join(' ');
    const isText = credit(line.words) >= needed && WORD.test(text) && !(hasDoubts && LOOK_ALIKES.test(text));
    const inner = line.words.filter(
      (word, at) => (at > 0 && at < line.words.length - 1) || !SPECK.test(word.text),
    );
    const words = inner.filter((word) =>
      isText
        ? !(word.confidence < DOUBTFUL && JUMBLED.test(word.text))
        : word.confidence > SURE && FIGURE.test(word.text),
    );
    lostWords += line.words.filter((word) => !words.includes(word) && word.text.length > 2).length;
    return words.length > 0 ? [{ ...line, words }] : [];
  });
  return { kept, lostWords };
}

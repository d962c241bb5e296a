import { centre, union, type Rectangle } from '../pages/geometry';
import type { Grey } from './grey';
import { ACCENT_LANGUAGES } from './languages';
import { isNoise } from './legibility';
import { marksAbove } from './marks';
import { recognizerFor, type SeenLine, type SeenWord } from './tesseract';

/** Tesseract's confidence, out of 100. */
const [FAIR, DOUBTFUL, SETTLED] = [78, 90, 95];
/** What a reading loses for having no accent where the picture shows one, and gains for having one. */
const [UNSEEN_MARK, ACCENT] = [20, 2];
/** Bounds the time that a page takes. Names come first. */
const MAX_RUNS = 60;
const ACCENTED = /[À-ÖØ-öø-ɏ]/;
/** Single letters and pairs are mostly specks, or the marks of a chart. */
const LATIN = /^\P{L}*[A-Za-zÀ-ɏ].*\p{L}.*\p{L}/u;
const CAPITAL = /^\P{L}*\p{Lu}/u;
const MARKED_ABOVE = /[ijÀ-ÅÈ-Ïà-åè-ï'‘’`*]/g;

/** Neighbouring words that may have lost their accents, and where they stand. */
interface Run extends Rectangle {
  line: SeenLine;
  words: SeenWord[];
}

/**
 * The English model knows no accent but é, and is often sure of a name without its own. So names and words with
 * a mark above them are read again in languages that have such letters, and the surest reading stands.
 */
export async function restoreAccents(picture: Grey, lines: SeenLine[]): Promise<void> {
  const scores = new Map<SeenWord, number>();
  const isName = ({ words }: Run): number => Number(words.some(({ text }) => CAPITAL.test(text)));
  let runs = lines
    .filter(({ words }) => !isNoise(words))
    .flatMap((line) => runsOf(picture, line, scores))
    .sort((a, b) => isName(b) - isName(a))
    .slice(0, MAX_RUNS);
  for (const language of ACCENT_LANGUAGES) {
    if (runs.length === 0) return;
    const { sheet, pitch, margin } = sheetOf(picture, runs);
    const readings = (await recognizerFor([language]))(sheet, 'block').flatMap(({ words }) => words);
    for (const reading of readings) {
      const run = runs.at(Math.floor((reading.top + reading.bottom) / 2 / pitch));
      if (run)
        offer(
          run,
          { ...reading, left: reading.left + run.left - margin, right: reading.right + run.left - margin },
          scores,
        );
    }
    runs = runs.filter(
      ({ words }) => !words.every((word) => ACCENTED.test(word.text) && word.confidence >= SETTLED),
    );
  }
}

function runsOf(picture: Grey, line: SeenLine, scores: Map<SeenWord, number>): Run[] {
  const { words } = line;
  const hasMark = words.map(
    (word) =>
      LATIN.test(word.text) &&
      (/ii/.test(word.text) ||
        marksAbove(picture, word, line) > (word.text.match(MARKED_ABOVE)?.length ?? 0)),
  );
  const isForeign = hasMark.includes(true);
  const isSuspect = words.map(
    ({ text, confidence }, at) =>
      hasMark[at] ||
      ACCENTED.test(text) ||
      (LATIN.test(text) &&
        confidence < DOUBTFUL &&
        (isForeign || (words.length > 1 && /^\P{L}*\p{Lu}\P{Lu}{2}/u.test(text)))),
  );
  const groups: SeenWord[][] = [[]];
  words.forEach((word, at) => {
    scores.set(word, word.confidence - (hasMark[at] ? UNSEEN_MARK : 0));
    const joins =
      isSuspect[at] ||
      ((isSuspect[at - 1] || isSuspect[at + 1]) && (CAPITAL.test(word.text) || /^\p{L}$/u.test(word.text)));
    if (joins) groups[groups.length - 1].push(word);
    else groups.push([]);
  });
  // Accents on capitals stand above what Tesseract takes for the line.
  const [top, bottom] = [Math.max(0, line.top - Math.round(line.size / 8)), line.bottom];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => ({ ...union(group), top, bottom, line, words: group }));
}

/** The runs one under another, which is far quicker to read than the page that they came from. */
function sheetOf(picture: Grey, runs: Run[]): { sheet: Grey; pitch: number; margin: number } {
  const tallest = Math.max(...runs.map(({ top, bottom }) => bottom - top));
  const margin = Math.ceil(tallest / 2);
  const pitch = tallest + 2 * margin;
  const width = Math.max(...runs.map(({ left, right }) => right - left)) + 2 * margin;
  const data = new Uint8Array(width * pitch * runs.length).fill(255);
  runs.forEach(({ left, top, right, bottom }, at) => {
    for (let y = top; y < bottom; y++) {
      const row = picture.data.subarray(y * picture.width + left, y * picture.width + right);
      data.set(row, (at * pitch + margin + y - top) * width + margin);
    }
  });
  return { sheet: { data, width, height: pitch * runs.length }, pitch, margin };
}

/** Puts a reading in place of the words that it covers, if it has an accent and is surer than they are. */
function offer(run: Run, reading: SeenWord, scores: Map<SeenWord, number>): void {
  const covered = run.words.filter((word) => centre(word) > reading.left && centre(word) < reading.right);
  const score = reading.confidence + ACCENT;
  if (covered.length === 0 || reading.confidence < FAIR || !ACCENTED.test(reading.text)) return;
  if (score <= Math.min(...covered.map((word) => scores.get(word) ?? 0))) return;
  // A reading of half a word must not stand for the whole.
  const box = union(covered);
  if (reading.right - reading.left < 0.85 * (box.right - box.left)) return;
  const word = { ...box, text: reading.text, confidence: reading.confidence };
  scores.set(word, score);
  for (const { words } of [run, run.line]) words.splice(words.indexOf(covered[0]), covered.length, word);
}

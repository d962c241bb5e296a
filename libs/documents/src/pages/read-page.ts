import type { ReadOptions } from '../types';
import { lineOf, middle, overlap, type Line, type Rectangle, type Word } from './geometry';
import type { Note, PagedFile } from './paged-file';
import { readingOrder } from './reading-order';
import type { Spelling } from './spelling';

/** Fewer stray words are what OCR makes of a signature or a logo. */
const MIN_LOST_WORDS = 3;
const FIGURE_LINE_SHARE = 0.25;

export const UNREAD_WRITING =
  'Some writing could not be read and was left out. It may be unclear, handwritten, or in a script that needs another OCR language:';

/** The text of one picture. */
interface Scan {
  area: Rectangle;
  lines: Line[];
}

export interface Page {
  typed: Word[][];
  scans: Scan[];
  /** All of them, typed or seen. */
  words: Word[];
  /** More of its words were seen than typed. */
  isScan: boolean;
  awaitsOcr: boolean;
  notes: Note[];
  omissions: string[];
}

/** Lines that are read one after another. */
export interface Flow {
  lines: Line[];
  /** False for text that runs up the margin, a stamp on a scan, or a picture on a typed page. */
  isBody: boolean;
}

export function emptyPage(): Page {
  return { typed: [], scans: [], words: [], isScan: false, awaitsOcr: false, notes: [], omissions: [] };
}

/** `onAttempt` tells that a page which takes OCR many attempts is still making progress. */
export async function readPage(
  file: PagedFile,
  number: number,
  { ocr = {} }: ReadOptions,
  onAttempt: () => void,
): Promise<Page> {
  const { flows: typed, pictures, notes = [], omissions = [] } = file.text(number);
  const words = typed.length === 1 ? typed[0] : typed.flat();
  const page = { ...emptyPage(), typed, words, notes, omissions };
  if (pictures.length === 0 || ocr === false) return { ...page, awaitsOcr: pictures.length > 0 };
  const { recognize } = await import('../ocr/recognize');
  for (const picture of pictures) {
    const { lines, lostWords } = await recognize(await picture.draw(), picture, ocr, onAttempt);
    if (lostWords >= MIN_LOST_WORDS || (lostWords > 0 && words.length + lines.length === 0))
      omissions.push(UNREAD_WRITING);
    const fresh = lines.filter((line) => !isTypedToo(line, words));
    if (fresh.length > 0) page.scans.push({ area: picture.area, lines: fresh });
  }
  const seen = page.scans.flatMap(({ lines }) => lines.flatMap((line) => line.words));
  return { ...page, words: [...words, ...seen], isScan: seen.length > words.length };
}

/** A scan may have been made searchable with words that lie under or over their own picture. */
function isTypedToo({ words }: Line, typed: Word[]): boolean {
  const isCovered = ({ shown }: Word): boolean =>
    typed.some(
      (word) =>
        overlap(word.shown, shown) > (shown.right - shown.left) / 2 &&
        Math.abs(middle(word.shown) - middle(shown)) < (word.shown.bottom - word.shown.top) / 2 &&
        word.shown.bottom - word.shown.top < 3 * (shown.bottom - shown.top),
    );
  return words.filter(isCovered).length > 0.7 * words.length;
}

/** Lays out the words that are left once the running lines are known. A picture's text comes where it stands. */
export function flowsOf(
  { typed, scans, isScan }: Page,
  keep: (word: Word) => boolean,
  spelling: Spelling,
): Flow[] {
  const [main = [], ...sideways] = typed.map((words) => readingOrder(spelling.mend(words.filter(keep))));
  const flows: Flow[] = [];
  let rest = main;
  for (const { area, lines } of scans.toSorted((a, b) => a.area.top - b.area.top)) {
    const start = lines[0].words[0].shown;
    const below = rest.findIndex(
      ({ words: [{ shown }] }) => shown.top > start.top && shown.left < area.right,
    );
    const cut = below < 0 ? rest.length : below;
    flows.push(
      { lines: rest.slice(0, cut), isBody: !isScan },
      { lines: inOrder(lines, keep), isBody: isScan },
    );
    rest = rest.slice(cut);
  }
  flows.push({ lines: rest, isBody: !isScan }, ...sideways.map((lines) => ({ lines, isBody: false })));
  return flows.filter(({ lines }) => lines.length > 0);
}

/** OCR finds columns of prose well, but reads a table down its columns, which parts each figure from its label. */
function inOrder(seen: Line[], keep: (word: Word) => boolean): Line[] {
  const lines = seen.flatMap((line) =>
    line.words.some(keep) ? [{ ...lineOf(line.words.filter(keep)), size: line.size }] : [],
  );
  const figures = lines.filter(({ words }) => words.every(({ text }) => !/\p{L}{2}/u.test(text)));
  return figures.length > 1 && figures.length >= FIGURE_LINE_SHARE * lines.length
    ? readingOrder(lines.flatMap(({ words }) => words))
    : lines;
}

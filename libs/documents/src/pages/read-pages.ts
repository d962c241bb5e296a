import type { Box } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { LIMITS } from '../limits';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, OnPage, Origin } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';
import { median, union, type Line, type Rectangle, type Word } from './geometry';
import type { PagedFile } from './paged-file';
import { bareWord, paragraphsOf, type PlacedWord } from './paragraphs';
import { readingOrder } from './reading-order';
import { runningWords } from './running-lines';

/** About 250 dots to the inch on an A4 page. */
const OCR_PIXELS = 3000;
const HEADING_SIZE = 1.2;
const MAX_HEADING_CHARS = 120;
const PAGES_IN_WARNING = 20;

interface Page {
  words: Word[];
  isScan: boolean;
  /** Lays out the words that are left once the running lines are known. */
  lines: (keep: (word: Word) => boolean) => Line[][];
}

/** Reads a PDF or an image page by page. `fallback` is the file's metadata, which its own text outranks. */
export async function readPages(file: PagedFile, onPage: OnPage, fallback: Origin = {}): Promise<Extraction> {
  const { pageCount } = file;
  if (pageCount > LIMITS.pages) {
    throw new UnreadableError(
      'too-large',
      `It has ${pageCount} pages, over the limit of ${LIMITS.pages}. Split it.`,
    );
  }
  const builder = new TextBuilder();
  const pages: Page[] = [];
  const faults: unknown[] = [];
  for (let number = 1; number <= pageCount; number++) {
    pages.push(
      await readPage(file, number).catch((error: unknown): Page => {
        faults.push(error);
        builder.warn(`Page ${number} could not be read: ${messageOf(error)}`);
        return { words: [], isScan: false, lines: () => [] };
      }),
    );
    onPage(number, pageCount);
  }
  if (faults.length === pageCount && pageCount > 0) throw faults[0];
  const placed = addPages(builder, pages);
  warnOfPages(builder, pages, ({ words }) => words.length === 0, 'No text found on');
  warnOfPages(
    builder,
    pages,
    ({ isScan }) => isScan,
    'Read by OCR, so check names and figures against the original:',
  );
  const { origin, ...extraction } = builder.finish();
  // A scan's file was made long after the paper, and by someone else.
  const metadata = pages.some(({ isScan }) => isScan) ? { title: fallback.title } : fallback;
  const merged = {
    title: origin?.title ?? metadata.title,
    date: origin?.date ?? metadata.date,
    source: origin?.source ?? metadata.source,
  };
  return { ...extraction, origin: merged, pageCount, boxes: boxesOf(extraction.passages, placed) };
}

async function readPage(file: PagedFile, number: number): Promise<Page> {
  const { flows, needsOcr } = file.text(number);
  const words = flows.flat();
  const seen = needsOcr
    ? await (await import('./ocr')).recognize(await file.picture(number, OCR_PIXELS))
    : [];
  const seenWords = seen.flatMap((line) => line.words);
  if (seenWords.length <= 1.2 * words.length) {
    return { words, isScan: false, lines: (keep) => flows.map((flow) => readingOrder(flow.filter(keep))) };
  }
  return { words: seenWords, isScan: true, lines: (keep) => [seen.filter((line) => line.words.some(keep))] };
}

function addPages(builder: TextBuilder, pages: Page[]): PlacedWord[] {
  const running = runningWords(pages.map(({ words }) => words));
  const all = pages.flatMap(({ words }) => words);
  const compounds = new Set(
    all.filter(({ text }) => /\p{L}-\p{L}/u.test(text)).map(({ text }) => bareWord(text)),
  );
  const placed: PlacedWord[] = [];
  pages.forEach(({ lines, isScan }, index) => {
    const flows = lines((word) => !running.has(word));
    const bodySize = median(flows.flat().flatMap(({ words, size }) => words.map(() => size)));
    for (const { text, words, size } of flows.flatMap((flow) => paragraphsOf(flow, compounds))) {
      const stands =
        !isScan &&
        size > HEADING_SIZE * bodySize &&
        text.length <= MAX_HEADING_CHARS &&
        /\p{L}{2}/u.test(text) &&
        !text.includes('\t');
      const offset = builder[stands ? 'heading' : 'prose'](text, { page: index + 1 });
      for (const word of words) placed.push({ ...word, start: offset + word.start, end: offset + word.end });
    }
  });
  return placed;
}

function warnOfPages(
  builder: TextBuilder,
  pages: Page[],
  applies: (page: Page) => boolean,
  lead: string,
): void {
  const numbers = pages.flatMap((page, index) => (applies(page) ? [index + 1] : []));
  if (numbers.length === 0) return;
  const more = numbers.length > PAGES_IN_WARNING ? ` and ${numbers.length - PAGES_IN_WARNING} more` : '';
  builder.warn(
    `${lead} page${numbers.length > 1 ? 's' : ''} ${numbers.slice(0, PAGES_IN_WARNING).join(', ')}${more}.`,
  );
}

/** For each passage, a box around its words on each line. */
function boxesOf(passages: Passage[], placed: PlacedWord[]): Box[][] {
  let first = 0;
  return passages.map(({ locator: { start = 0, end = 0 } }) => {
    while (first < placed.length && placed[first].end <= start) first++;
    const byLine = new Map<Line, Rectangle[]>();
    for (let at = first; at < placed.length && placed[at].start < end; at++) {
      const { line, word } = placed[at];
      if (!byLine.get(line)?.push(word.shown)) byLine.set(line, [word.shown]);
    }
    return Array.from(byLine.values(), (rectangles) => {
      const { left, top, right, bottom } = union(rectangles);
      return [left, top, right - left, bottom - top].map((value) => Math.round(value * 10_000) / 10_000);
    });
  });
}

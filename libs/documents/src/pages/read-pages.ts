import { LIMITS } from '../limits';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, OnPage, Origin } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';
import type { Line, Word } from './geometry';
import { bodySize } from './headings';
import { PageWriter } from './page-writer';
import type { PagedFile } from './paged-file';
import { readingOrder } from './reading-order';
import { runningWords } from './running-lines';
import { Spelling } from './spelling';
import { documentTitle } from './title';

/** About 250 dots to the inch on an A4 page. */
const OCR_PIXELS = 3000;
const PAGES_IN_WARNING = 20;

interface Page {
  words: Word[];
  isScan: boolean;
  /** Lays out the words that are left once the running lines are known. */
  lines: (keep: (word: Word) => boolean, spelling: Spelling) => Line[][];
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
  const writer = addPages(builder, pages);
  warnOfPages(builder, pages, ({ words }) => words.length === 0, 'No text found on');
  warnOfPages(
    builder,
    pages,
    ({ isScan }) => isScan,
    'Read by OCR, so check names and figures against the original:',
  );
  const { origin, ...extraction } = builder.finish({ title: documentTitle(writer.opening, fallback.title) });
  // The document's title is often its first heading too.
  for (const passage of extraction.passages)
    passage.title &&= [...new Set(passage.title.split(' › '))].join(' › ');
  // A scan's file was made long after the paper, and by someone else.
  const metadata = pages.some(({ isScan }) => isScan) ? {} : fallback;
  const merged = {
    title: origin?.title,
    date: origin?.date ?? metadata.date,
    source: origin?.source ?? metadata.source,
  };
  return { ...extraction, origin: merged, pageCount, boxes: writer.boxesOf(extraction.passages) };
}

async function readPage(file: PagedFile, number: number): Promise<Page> {
  const { flows, needsOcr } = file.text(number);
  const words = flows.flat();
  const seen = needsOcr
    ? await (await import('./ocr')).recognize(await file.picture(number, OCR_PIXELS))
    : [];
  const seenWords = seen.flatMap((line) => line.words);
  if (seenWords.length <= 1.2 * words.length) {
    return {
      words,
      isScan: false,
      lines: (keep, spelling) => flows.map((flow) => readingOrder(spelling.mend(flow.filter(keep)))),
    };
  }
  return { words: seenWords, isScan: true, lines: (keep) => [seen.filter((line) => line.words.some(keep))] };
}

function addPages(builder: TextBuilder, pages: Page[]): PageWriter {
  const running = runningWords(pages.map(({ words }) => words));
  const spelling = new Spelling(pages.map(({ words }) => words));
  const writer = new PageWriter(builder, spelling, bodySize(pages.map(({ words }) => words)));
  pages.forEach(({ lines, isScan }, index) => {
    const { first, repeated } = running[index];
    writer.add({
      number: index + 1,
      flows: lines((word) => !repeated.has(word) && !isRule(word), spelling),
      isScan,
      running: first,
    });
  });
  return writer;
}

/** A line that was typed across the page, or under the header of a table. */
function isRule({ text }: Word): boolean {
  return text.length > 4 && text[0] === text[4] && /^[-_=—–─]+$/.test(text);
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

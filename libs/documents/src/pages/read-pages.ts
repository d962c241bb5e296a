import { LIMITS } from '../limits';
import { OcrSettingsError } from '../ocr/languages';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, OnPage, Origin, ReadOptions } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';
import type { Word } from './geometry';
import { bodySize } from './headings';
import { PageWriter } from './page-writer';
import type { PagedFile } from './paged-file';
import { emptyPage, flowsOf, readPage, type Page } from './read-page';
import { runningWords } from './running-lines';
import { Spelling } from './spelling';
import { documentTitle } from './title';

const PAGES_IN_WARNING = 20;

/** Reads a PDF or an image page by page. `fallback` is the file's metadata, which its own text outranks. */
export async function readPages(
  file: PagedFile,
  onPage: OnPage,
  options: ReadOptions,
  fallback: Origin = {},
): Promise<Extraction> {
  const builder = new TextBuilder();
  const pages = await readEach(file, onPage, options, builder);
  const writer = addPages(builder, pages);
  warnOfPages(builder, pages);
  const { origin, ...extraction } = builder.finish({ title: documentTitle(writer.opening, fallback.title) });
  // The document's title is often its first heading too.
  for (const passage of extraction.passages)
    passage.title &&= [...new Set(passage.title.split(' › '))].join(' › ');
  // A scan's file was made long after the paper, and by someone else.
  const metadata = pages.some(({ isScan }) => isScan) ? {} : fallback;
  return {
    ...extraction,
    origin: {
      title: origin?.title,
      date: origin?.date ?? metadata.date,
      source: origin?.source ?? metadata.source,
    },
    pageCount: pages.length,
    boxes: writer.boxesOf(extraction.passages),
    awaitsOcr: pages.some(({ awaitsOcr }) => awaitsOcr),
  };
}

async function readEach(
  file: PagedFile,
  onPage: OnPage,
  options: ReadOptions,
  builder: TextBuilder,
): Promise<Page[]> {
  const { pageCount } = file;
  if (pageCount > LIMITS.pages) {
    throw new UnreadableError(
      'too-large',
      `It has ${pageCount} pages, over the limit of ${LIMITS.pages}. Split it.`,
    );
  }
  const pages: Page[] = [];
  const faults: unknown[] = [];
  for (let number = 1; number <= pageCount; number++) {
    try {
      pages.push(await readPage(file, number, options, () => onPage(number - 1, pageCount)));
    } catch (error) {
      if (error instanceof OcrSettingsError) throw new UnreadableError('unsupported', error.message);
      faults.push(error);
      builder.warn(`Page ${number} could not be read: ${messageOf(error)}`);
      pages.push(emptyPage());
    }
    onPage(number, pageCount);
  }
  if (faults.length === pageCount && pageCount > 0) throw faults[0];
  return pages;
}

function addPages(builder: TextBuilder, pages: Page[]): PageWriter {
  const words = pages.map((page) => page.words);
  const running = runningWords(words);
  const spelling = new Spelling(words);
  const writer = new PageWriter(builder, spelling, bodySize(pages.map(({ typed }) => typed[0] ?? [])));
  pages.forEach((page, index) => {
    const { first, repeated } = running[index];
    const flows = flowsOf(page, (word) => !repeated.has(word) && !isRule(word), spelling);
    writer.add({ number: index + 1, flows, isScan: page.isScan, running: first, notes: page.notes });
  });
  return writer;
}

/** A line that was typed across the page, or under the header of a table. */
function isRule({ text }: Word): boolean {
  return text.length > 4 && text[0] === text[4] && /^[-_=—–─]+$/.test(text);
}

function warnOfPages(builder: TextBuilder, pages: Page[]): void {
  const isAllEmpty = pages.every(({ words }) => words.length === 0);
  const numbersByLead = new Map<string, number[]>();
  pages.forEach(({ words, scans, awaitsOcr, omissions }, index) => {
    const leads = new Set(omissions);
    if (awaitsOcr) leads.add('Pictures have not been read by OCR:');
    if (words.length === 0 && leads.size === 0 && !isAllEmpty) leads.add('No text found on');
    if (scans.length > 0) leads.add('Read by OCR, so check names and figures against the original:');
    for (const lead of leads)
      if (!numbersByLead.get(lead)?.push(index + 1)) numbersByLead.set(lead, [index + 1]);
  });
  for (const [lead, numbers] of numbersByLead) {
    const more = numbers.length > PAGES_IN_WARNING ? ` and ${numbers.length - PAGES_IN_WARNING} more` : '';
    builder.warn(
      `${lead} page${numbers.length > 1 ? 's' : ''} ${numbers.slice(0, PAGES_IN_WARNING).join(', ')}${more}.`,
    );
  }
}

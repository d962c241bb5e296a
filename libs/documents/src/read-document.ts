import type { Box } from '@trails/contracts';
import { buildSegment, documentId, type Segment } from '@trails/graph';
import { nameSpeakers } from './conversation/transcript';
import { unsupported } from './file-names';
import { formatOf, type Format } from './formats';
import { checkFileSize, nest } from './limits';
import type { OnPage, Origin, ReadDocument, ReadOptions, SourceFile } from './types';
import { messageOf, UnreadableError } from './unreadable-error';

/** A document as a case keeps it. An archive has no segment, only children. */
export interface Reading {
  id: string;
  segment?: Segment;
  origin: Origin;
  warnings: string[];
  children: SourceFile[];
  pageCount?: number;
  boxes?: Box[][];
  /** It was read with `ocr: false`, and has pictures that a reading with OCR would add to it. */
  awaitsOcr?: boolean;
}

/** Reads one file in this process. Whatever is wrong with the file, the error is an `UnreadableError`. */
export async function readDocument(
  file: SourceFile,
  onPage: OnPage = () => undefined,
  options: ReadOptions = {},
): Promise<ReadDocument> {
  if (file.bytes.length === 0) throw new UnreadableError('no-text', 'No text found: the file is empty.');
  checkFileSize(file.bytes.length);
  const extraction = await withFormat(file, ({ read }) => read(file, onPage, options));
  const { passages, origin = {}, warnings = [] } = extraction;
  const children = nest(file, extraction.children ?? [], (child) => formatOf(child)?.expands === true);
  if (passages.length === 0 && children.length === 0 && !extraction.awaitsOcr)
    throw new UnreadableError('no-text', ['No text found.', ...warnings].join(' '));
  if (extraction.text.includes('\ufffd'))
    warnings.push('Some characters could not be decoded, and are shown as \ufffd.');
  nameSpeakers(extraction);
  for (const passage of passages) {
    if (origin.title) passage.title ??= origin.title;
    // Quoted words are not the sender's, even where their own author is unknown.
    if (passage.isQuoted) continue;
    if (origin.date) passage.date ??= origin.date;
    if (origin.source) passage.source ??= origin.source;
  }
  // A note or a single record is its own document's description.
  const [{ title, date, source }] = passages.length === 1 ? passages : [origin];
  return { ...extraction, id: documentId(file.bytes), origin: { title, date, source }, children, warnings };
}

export async function readSegment(
  file: SourceFile,
  onPage?: OnPage,
  options?: ReadOptions,
): Promise<Reading> {
  const document = await readDocument(file, onPage, options);
  const { id, origin, warnings, children, pageCount, boxes, awaitsOcr } = document;
  const segment = document.passages.length > 0 ? buildSegment(document) : undefined;
  return { id, segment, origin, warnings, children, pageCount, boxes, awaitsOcr };
}

/** A page of a PDF or an image, as a PNG. Undefined where there is no such page. */
export async function renderPage(file: SourceFile, page: number): Promise<Uint8Array | undefined> {
  return withFormat(file, async ({ open }) => {
    const paged = await open?.(file.bytes);
    if (!paged) return undefined;
    const { pageImage } = await import('./pages/paged-file');
    return pageImage(paged, page).finally(() => paged.close());
  });
}

async function withFormat<Result>(
  file: SourceFile,
  work: (reader: Awaited<ReturnType<Format['load']>>) => Result | Promise<Result>,
): Promise<Result> {
  const format = formatOf(file);
  if (!format) throw unsupported(file.name);
  const reader = await format.load();
  try {
    return await work(reader);
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    if (error instanceof RangeError && /call stack/.test(error.message)) {
      throw new UnreadableError('too-large', 'Its contents are nested too deeply to be read.');
    }
    throw new UnreadableError(
      'malformed',
      `This file could not be read as ${format.label}: ${messageOf(error)}`,
    );
  }
}

import type { Box } from '@trails/contracts';
import type { Passage, SourceDocument } from '@trails/graph';
import type { OcrSettings } from './ocr/languages';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
  /** Set on a file that came inside another: how deep it lies, and how many bytes it may expand to. */
  nesting?: { depth: number; allowanceBytes: number };
}

/** What a document says about itself. A passage's own values come first. */
export interface Origin {
  title?: string;
  date?: string;
  source?: string;
}

/** What a reader makes of one file. */
export interface Extraction {
  /** The text that the passages' `start` and `end` point into. */
  text: string;
  passages: Passage[];
  origin?: Origin;
  links?: SourceDocument['links'];
  /** Attachments and archive entries, each a document of its own. */
  children?: SourceFile[];
  /** Parts of the file that were left out or could not be interpreted. */
  warnings?: string[];
  /** Set for PDFs and images, with the boxes that each passage fills on its page. */
  pageCount?: number;
  boxes?: Box[][];
  /** It was read without OCR, and has pictures that may hold text. It may have no passages until they are read. */
  awaitsOcr?: boolean;
}

export interface ReadOptions {
  /** False reads only what is typed, which is quick. See `awaitsOcr`. */
  ocr?: OcrSettings | false;
}

export type OnPage = (done: number, total: number) => void;

export type Reader = (
  file: SourceFile,
  onPage: OnPage,
  options: ReadOptions,
) => Extraction | Promise<Extraction>;

export interface ReadDocument extends SourceDocument, Extraction {
  origin: Origin;
  children: SourceFile[];
  warnings: string[];
}

import type { Sharp } from 'sharp';
import type { Rectangle, Word } from './geometry';

/** The longer side of a page as it is shown, in pixels. */
const SHOWN_PIXELS = 1800;
/** About 250 dots to the inch on an A4 page. */
export const OCR_PIXELS = 3000;
export const WHOLE_PAGE: Rectangle = { left: 0, top: 0, right: 1, bottom: 1 };

/** A part of a page that may hold text which the page's words lack. */
export interface Picture {
  /** In fractions of the page. */
  area: Rectangle;
  /** In the units of the page's words, if it has such units. */
  width?: number;
  /** Draws it at a size that suits OCR, without the words that are typed over it. */
  draw(): Promise<Sharp>;
}

/** What someone wrote about a page, such as a comment. */
export interface Note {
  text: string;
  author?: string;
  date?: string;
  shown: Rectangle;
}

export interface PageText {
  /** Words that run in one direction, for each direction; the page's main one first. */
  flows: Word[][];
  pictures: Picture[];
  notes?: Note[];
  /** What was seen and not read, each as the start of a warning that a list of pages will end. */
  omissions?: string[];
}

/** A PDF or an image. Pages count from 1. */
export interface PagedFile {
  pageCount: number;
  text(page: number): PageText;
  /** Fits the page's longer side into `pixels`. */
  picture(page: number, pixels: number): Promise<Sharp>;
  close(): void;
}

export async function pageImage(file: PagedFile, page: number): Promise<Uint8Array | undefined> {
  return page > file.pageCount ? undefined : (await file.picture(page, SHOWN_PIXELS)).png().toBuffer();
}

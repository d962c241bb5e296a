import type { Sharp } from 'sharp';
import type { Word } from './geometry';

/** The longer side of a page as it is shown, in pixels. */
const SHOWN_PIXELS = 1800;

export interface PageText {
  /** Words that run in one direction, for each direction; the page's main one first. */
  flows: Word[][];
  /** True where a picture may hold text that the words lack. */
  needsOcr: boolean;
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

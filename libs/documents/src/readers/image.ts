import sharp, { type Sharp } from 'sharp';
import { LIMITS } from '../limits';
import { OCR_PIXELS, WHOLE_PAGE, type PagedFile } from '../pages/paged-file';
import { readPages } from '../pages/read-pages';
import type { Extraction, OnPage, ReadOptions, SourceFile } from '../types';
import { UnreadableError } from '../unreadable-error';

/** Small print, as in a screenshot, is read better at twice its size. */
const MAX_ENLARGEMENT = 2;
/** A long screenshot or a till receipt keeps the area of a page, so that its letters stay legible. */
const PAGE_SHAPE = 1.5;
const MAX_OCR_SIDE = 30_000;

/** The pages of a picture file, before any is decoded. */
export interface Frames {
  sizes: { width: number; height: number }[];
  decode(index: number): Sharp | Promise<Sharp>;
  close?(): void;
}

export async function read({ bytes }: SourceFile, onPage: OnPage, options: ReadOptions): Promise<Extraction> {
  return readFrames(await framesOf(bytes), onPage, options);
}

export async function open(bytes: Uint8Array): Promise<PagedFile> {
  return openFrames(await framesOf(bytes));
}

export async function readFrames(frames: Frames, onPage: OnPage, options: ReadOptions): Promise<Extraction> {
  try {
    return await readPages(openFrames(frames), onPage, options);
  } finally {
    frames.close?.();
  }
}

export function checkPixels({ width, height }: Frames['sizes'][number]): void {
  if (width * height <= LIMITS.imagePixels) return;
  throw new UnreadableError(
    'too-large',
    `It has ${width} by ${height} pixels, over the limit of ${LIMITS.imagePixels / 1e6} million.`,
  );
}

export function openFrames(frames: Frames): PagedFile {
  frames.sizes.forEach(checkPixels);
  const picture = async (page: number, pixels: number): Promise<Sharp> => {
    const { width, height } = frames.sizes[page - 1];
    const side = Math.min(pixels, MAX_ENLARGEMENT * Math.max(width, height));
    return (await frames.decode(page - 1)).resize(side, side, { fit: 'inside' });
  };
  return {
    pageCount: frames.sizes.length,
    text: (page) => {
      const { width, height } = frames.sizes[page - 1];
      const length = Math.max(1, Math.max(width / height, height / width) / PAGE_SHAPE);
      const pixels = Math.min(MAX_OCR_SIDE, Math.round(OCR_PIXELS * Math.sqrt(length)));
      return { flows: [], pictures: [{ area: WHOLE_PAGE, draw: () => picture(page, pixels) }] };
    },
    picture,
    close: () => frames.close?.(),
  };
}

async function framesOf(bytes: Uint8Array): Promise<Frames> {
  const { format, width, height, pages = 1 } = await sharp(bytes, { limitInputPixels: false }).metadata();
  return {
    // The frames of an animation are not pages; those of a fax are.
    sizes: Array.from({ length: format === 'tiff' ? pages : 1 }, () => ({ width, height })),
    decode: (page) =>
      sharp(bytes, { page, autoOrient: true, failOn: 'error', limitInputPixels: LIMITS.imagePixels }),
  };
}

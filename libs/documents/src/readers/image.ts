import sharp from 'sharp';
import { LIMITS } from '../limits';
import type { PagedFile } from '../pages/paged-file';
import { readPages } from '../pages/read-pages';
import type { Extraction, OnPage, SourceFile } from '../types';
import { UnreadableError } from '../unreadable-error';

/** Small print, as in a screenshot, is read better at twice its size. */
const MAX_ENLARGEMENT = 2;

export async function read({ bytes }: SourceFile, onPage: OnPage): Promise<Extraction> {
  return readPages(await open(bytes), onPage);
}

export async function open(bytes: Uint8Array): Promise<PagedFile> {
  const { format, width, height, pages = 1 } = await sharp(bytes, { limitInputPixels: false }).metadata();
  if (width * height > LIMITS.imagePixels) {
    throw new UnreadableError(
      'too-large',
      `It has ${width} by ${height} pixels, over the limit of ${LIMITS.imagePixels / 1e6} million.`,
    );
  }
  return {
    // The frames of an animation are not pages; those of a fax are.
    pageCount: format === 'tiff' ? pages : 1,
    text: () => ({ flows: [], needsOcr: true }),
    picture: (page, pixels) => {
      const side = Math.min(pixels, MAX_ENLARGEMENT * Math.max(width, height));
      const picture = sharp(bytes, {
        page: page - 1,
        autoOrient: true,
        failOn: 'error',
        limitInputPixels: LIMITS.imagePixels,
      });
      return Promise.resolve(picture.resize(side, side, { fit: 'inside' }));
    },
    close: () => undefined,
  };
}

import sharp, { type Sharp } from 'sharp';

/** The background is judged on a small copy, by the median of a window in which letters vanish and shadows stay. */
const [BACKGROUND_PIXELS, BACKGROUND_WINDOW] = [240, 17];
const UNEVEN_LEVELS = 40;
const DARK = 128;

/** A byte for each pixel, row by row. */
export interface Grey {
  data: Uint8Array;
  width: number;
  height: number;
}

export async function toGrey(picture: Sharp): Promise<Grey> {
  const { data, info } = await picture
    .flatten({ background: 'white' })
    .toColourspace('b-w')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export function toSharp({ data, width, height }: Grey): Sharp {
  return sharp(data, { raw: { width, height, channels: 1 } });
}

export function shrunk(
  picture: Grey,
  pixels: number,
  kernel: 'lanczos3' | 'nearest' = 'lanczos3',
): Promise<Grey> {
  return toGrey(toSharp(picture).resize(pixels, pixels, { fit: 'inside', withoutEnlargement: true, kernel }));
}

export function isDark({ data }: Grey): boolean {
  let dark = 0;
  for (const level of data) if (level < DARK) dark++;
  return dark * 2 > data.length;
}

/**
 * Makes the background white and whatever differs from it dark. That takes out a shadow and the table
 * that the paper lay on, and turns light type on a dark screen around.
 */
export async function evenlyLit(picture: Grey): Promise<Grey> {
  // Single pixels are mostly background, where averages would be grey with ink.
  const small = await shrunk(picture, BACKGROUND_PIXELS, 'nearest');
  if (Math.min(small.width, small.height) <= BACKGROUND_WINDOW) return picture;
  const ground = await toGrey(toSharp(small).median(BACKGROUND_WINDOW));
  const levels = ground.data.toSorted();
  const [low, high] = [0.03, 0.97].map((share) => levels[Math.floor(share * levels.length)]);
  if (high - low < UNEVEN_LEVELS && low > 255 - UNEVEN_LEVELS) return picture;
  const { width, height } = picture;
  const { data } = await toGrey(toSharp(ground).resize(width, height, { fit: 'fill', kernel: 'linear' }));
  for (let at = 0; at < data.length; at++) {
    const level = picture.data[at];
    const background = data[at];
    if (level <= background) data[at] = 255 - (255 * (background - level)) / Math.max(background, DARK / 2);
    else data[at] = background < DARK ? (255 * (255 - level)) / (255 - background) : 255;
  }
  return { data, width, height };
}

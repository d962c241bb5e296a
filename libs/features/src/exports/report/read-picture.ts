import type { Picture } from '@trails/contracts';
import { Refusal } from '../../core';

/** A PNG's signature and the start of its first chunk, which the width and height follow. */
const PNG_START = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const LONGEST_SIDE = 10_000;

export function readPicture(base64: string): Picture {
  const png = Buffer.from(base64, 'base64');
  if (png.length < PNG_START.length + 8 || !png.subarray(0, PNG_START.length).equals(PNG_START)) {
    throw new Refusal(422, 'mapPicture: this is not a PNG.');
  }
  const [width, height] = [png.readUInt32BE(PNG_START.length), png.readUInt32BE(PNG_START.length + 4)];
  if ([width, height].some((side) => side < 1 || side > LONGEST_SIDE)) {
    throw new Refusal(422, `mapPicture: each side must be from 1 to ${LONGEST_SIDE} pixels.`);
  }
  return { png: png.toString('base64'), width, height };
}

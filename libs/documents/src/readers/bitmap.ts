import { decode } from 'bmp-ts';
import sharp from 'sharp';
import { LIMITS } from '../limits';
import type { PagedFile } from '../pages/paged-file';
import type { Extraction, OnPage, ReadOptions, SourceFile } from '../types';
import { openFrames, readFrames, type Frames } from './image';

export function read({ bytes }: SourceFile, onPage: OnPage, options: ReadOptions): Promise<Extraction> {
  return readFrames(framesOf(bytes), onPage, options);
}

export function open(bytes: Uint8Array): Promise<PagedFile> {
  return Promise.resolve(openFrames(framesOf(bytes)));
}

function framesOf(bytes: Uint8Array): Frames {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { data, width, height } = decode(buffer, {
    toRGBA: true,
    maxResolutionInMP: LIMITS.imagePixels / 1e6,
  });
  // A bitmap with no transparency is decoded as wholly transparent.
  if (!data.some((level, at) => at % 4 === 3 && level > 0))
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
  const raw = { width, height: Math.abs(height), channels: 4 } as const;
  return { sizes: [raw], decode: () => sharp(data, { raw }) };
}

import decode from 'heic-decode';
import sharp from 'sharp';
import type { PagedFile } from '../pages/paged-file';
import type { Extraction, OnPage, ReadOptions, SourceFile } from '../types';
import { openFrames, readFrames, type Frames } from './image';

/** The library's published types leave out the sizes, and the way to free the pictures. */
type Pictures = (Awaited<ReturnType<typeof decode.all>>[number] & Frames['sizes'][number])[] & {
  dispose(): void;
};

export async function read({ bytes }: SourceFile, onPage: OnPage, options: ReadOptions): Promise<Extraction> {
  return readFrames(await framesOf(bytes), onPage, options);
}

export async function open(bytes: Uint8Array): Promise<PagedFile> {
  return openFrames(await framesOf(bytes));
}

async function framesOf(buffer: Uint8Array): Promise<Frames> {
  const pictures = (await decode.all({ buffer })) as Pictures;
  return {
    sizes: pictures,
    decode: async (index) => {
      const { data, width, height } = await pictures[index].decode();
      return sharp(data, { raw: { width, height, channels: 4 } });
    },
    close: () => pictures.dispose(),
  };
}

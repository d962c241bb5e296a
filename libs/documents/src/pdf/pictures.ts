import { createHash } from 'node:crypto';
import { holds, union, type Rectangle, type Word } from '../pages/geometry';
import { OCR_PIXELS } from '../pages/paged-file';
import type { PageFrame } from './page-frame';
import type { PlacedImage } from './page-objects';
import { withMemory, type Pdfium } from './pdfium';

/** In points, and in pixels. A smaller picture is an icon, a rule or a patch of colour. */
const [MIN_LONG_SIDE, MIN_SHORT_SIDE] = [48, 9];
/** In points. Scanners and printers cut one picture into strips that touch. */
const TOUCHING = 1.5;
/** A page of more is read whole. It may be drawn a letter at a time. */
const [MAX_REGIONS, MAX_IMAGES] = [12, 2000];
/** Where typed words fill this much of a picture, they are its text, or it is their background. */
const TYPED_SHARE = 0.2;
const MIN_HIDDEN_WORDS = 5;

/** A part of the page to be read by OCR, in points, and how many pixels to draw for each point. */
export interface Region extends Rectangle {
  scale: number;
}

interface Group extends Rectangle {
  images: PlacedImage[];
}

/** Chooses the pictures of a document that are worth reading. One that comes back, like a logo, is read once. */
export class PicturePicker {
  private readonly seen = new Set<string>();

  constructor(private readonly api: Pdfium) {}

  /** `hidden` are those of the `words` that are not drawn, as OCR programs lay them over a scan. */
  regions(images: PlacedImage[], frame: PageFrame, words: Word[], hidden: Word[]): Region[] {
    if (images.length > MAX_IMAGES) return hidden.length >= MIN_HIDDEN_WORDS ? [] : [wholePage(frame)];
    const regions = groupsOf(images, frame).flatMap((group): Region[] => {
      const [width, height] = [group.right - group.left, group.bottom - group.top];
      const sizes = group.images.map(({ object }) => this.pixelSize(object));
      const pixels = [Math.max(...sizes.flat()), sizes.reduce((sum, size) => sum + Math.min(...size), 0)];
      const isLarge = [[width, height], pixels].every(
        (sides) => Math.max(...sides) >= MIN_LONG_SIDE && Math.min(...sides) >= MIN_SHORT_SIDE,
      );
      if (!isLarge || hasItsText(frame.fractions(group), words, hidden) || this.isRepeated(group, words))
        return [];
      // A screenshot that was shrunk to fit has small print, and the pixels to read it by.
      const longSide = Math.max(width, height);
      const scale = Math.max(pageScale(frame), Math.min(1.5 * pixels[0], OCR_PIXELS) / longSide);
      return [{ ...union([group]), scale }];
    });
    return regions.length > MAX_REGIONS ? [{ ...union(regions), scale: pageScale(frame) }] : regions;
  }

  private pixelSize(object: number): number[] {
    const { api } = this;
    return withMemory(api, 8, (pointer) =>
      api.FPDFImageObj_GetImagePixelSize(object, pointer, pointer + 4)
        ? [...api.pdfium.HEAPU32.subarray(pointer / 4, pointer / 4 + 2)]
        : [0, 0],
    );
  }

  private isRepeated({ images }: Group, words: Word[]): boolean {
    const { api } = this;
    const hash = createHash('sha256');
    for (const { object } of images) {
      const size = api.FPDFImageObj_GetImageDataRaw(object, 0, 0);
      withMemory(api, size, (pointer) => {
        api.FPDFImageObj_GetImageDataRaw(object, pointer, size);
        hash.update(api.pdfium.HEAPU8.subarray(pointer, pointer + size));
      });
    }
    const key = hash.digest('hex');
    const isRepeated = this.seen.has(key) && words.length > 0;
    this.seen.add(key);
    return isRepeated;
  }
}

export function wholePage(frame: PageFrame): Region {
  return { left: 0, top: 0, right: frame.width, bottom: frame.height, scale: pageScale(frame) };
}

function pageScale({ width, height }: PageFrame): number {
  return OCR_PIXELS / Math.max(width, height);
}

function groupsOf(images: PlacedImage[], { width, height }: PageFrame): Group[] {
  let groups: Group[] = [];
  for (const image of images) {
    const [left, top] = [Math.max(0, image.left), Math.max(0, image.top)];
    const box = { left, top, right: Math.min(width, image.right), bottom: Math.min(height, image.bottom) };
    if (box.right <= left || box.bottom <= top) continue;
    const touching = groups.filter((group) => touch(group, box));
    const members = touching.at(0)?.images ?? [];
    for (const other of touching.slice(1)) for (const member of other.images) members.push(member);
    members.push(image);
    if (touching.length > 0) groups = groups.filter((group) => !touching.includes(group));
    groups.push({ ...union([box, ...touching]), images: members });
  }
  return groups;
}

function touch(a: Rectangle, b: Rectangle): boolean {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < TOUCHING;
}

function hasItsText(area: Rectangle, words: Word[], hidden: Word[]): boolean {
  const isInside = ({ shown }: Word): boolean => holds(area, shown);
  const sizeOf = ({ left, top, right, bottom }: Rectangle): number => (right - left) * (bottom - top);
  const inside = words.filter(isInside);
  // The few large words of a watermark may cover as much as a page of text.
  const typed = inside.reduce((sum, { shown }) => sum + Math.min(sizeOf(shown), sizeOf(area) / 50), 0);
  return hidden.filter(isInside).length >= MIN_HIDDEN_WORDS || typed > TYPED_SHARE * sizeOf(area);
}

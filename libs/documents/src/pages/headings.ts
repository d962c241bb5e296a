import { singleLine } from '../text/clean';
import { BOLD, centre, ITALIC, median, styleOf, union, type Extent, type Line, type Word } from './geometry';
import type { Paragraph } from './paragraphs';

/** OCR measures type less exactly. */
const [LARGER, LARGER_IN_SCAN] = [1.19, 1.4];
/** Sizes that differ by less are the same size in two fonts. */
const SAME_SIZE = 1.06;
const MAX_HEADING_CHARS = 160;
const MAX_HEADING_LINES = 4;
const SAMPLED_WORDS = 5000;
const MAX_STACKED = 3;
/** Long documents change their styles along the way, so a heading is trusted as a parent only this far. */
const PARENT_PAGES = 2;
const MAX_WORDS_BEFORE_STOP = 14;
/** Where more of a page is set in a style, that style stresses nothing. */
const COMMON_SHARE = 0.5;

/** What a page's ordinary text looks like. */
export interface Body extends Extent {
  /** Type from this size up stands out. */
  headingSize: number;
  style: number;
}

export interface Heading {
  text: string;
  size: number;
  /** Orders headings of one size: centred, in capitals, bold, upright. */
  weight: number;
}

/** The size that most of a document is set in. */
export function bodySize(pages: Word[][]): number {
  const stride = Math.ceil(pages.reduce((sum, words) => sum + words.length, 1) / SAMPLED_WORDS);
  const sizes: number[] = [];
  let count = 0;
  for (const words of pages)
    for (const { top, bottom } of words) if (count++ % stride === 0) sizes.push(bottom - top);
  return median(sizes);
}

/** `documentSize` keeps the prose on a page of small tables from passing for headings. A scan has none. */
export function bodyOf(lines: Line[], documentSize?: number): Body {
  const count = lines.reduce((sum, { words }) => sum + words.length, 0);
  let [size, passed, bold, italic] = [0, 0, 0, 0];
  for (const line of lines.toSorted((a, b) => a.size - b.size)) {
    if (passed * 2 <= count) size = Math.max(documentSize ?? 0, line.size);
    passed += line.words.length;
    const style = styleOf(line);
    if (style & BOLD) bold += line.words.length;
    if (style & ITALIC) italic += line.words.length;
  }
  const isCommon = (words: number): boolean =>
    lines.length > 2 * MAX_HEADING_LINES && words > COMMON_SHARE * count;
  const { left, right } = union(lines);
  return {
    left,
    right,
    headingSize: size * (documentSize === undefined ? LARGER_IN_SCAN : LARGER),
    style: (isCommon(bold) ? BOLD : 0) | (isCommon(italic) ? ITALIC : 0),
  };
}

/** A heading is short, is no sentence, and stands out from the body by its size, weight, slant or capitals. */
export function asHeading({ text, lines, size }: Paragraph, body: Body): Heading | undefined {
  if (text.length > MAX_HEADING_CHARS || lines.length > MAX_HEADING_LINES || !/\p{L}{2}/u.test(text))
    return undefined;
  // Only the number of a section may be set apart from the rest.
  if (/\t.*\t|^.{13,}\t|\t[^\p{L}]*$/mu.test(text) || /^\([^()]*\)$|^\p{Ll}+ |^\/s\/|[,;]$|[☐☒]/u.test(text))
    return undefined;
  const words = lines.flatMap((line) => line.words);
  const style = styleOf({ words }) & ~body.style;
  const isCapitals = !/[\p{Ll}\p{Lo}]/u.test(text) && /\p{Lu}{4}/u.test(text);
  const isMarked = size >= body.headingSize || (style & BOLD) > 0;
  if (text.endsWith('.') && (!isMarked || words.length > MAX_WORDS_BEFORE_STOP)) return undefined;
  const isSetOff = (style & ITALIC) > 0 || (isCapitals && body.style === 0 && !text.includes(':'));
  if (!isMarked && !(isSetOff && (lines.length === 1 || (isCapitals && isCentred(lines, body)))))
    return undefined;
  const weight =
    (isCentred(lines, body) ? 8 : 0) +
    (isCapitals ? 4 : 0) +
    (style & BOLD ? 2 : 0) +
    (style & ITALIC ? 0 : 1);
  return { text: singleLine(text), size, weight };
}

export function isCentred(lines: Line[], body: Body): boolean {
  return lines.every(
    (line) => Math.abs(centre(line) - centre(body)) < 2 * line.size && line.left - body.left > 2 * line.size,
  );
}

function outranks(one: Heading, other: Heading): boolean {
  if (Math.max(one.size, other.size) > SAME_SIZE * Math.min(one.size, other.size))
    return one.size > other.size;
  return one.weight > other.weight;
}

/** The headings that the text being read stands under. */
export class Outline {
  private open: (Heading & { page: number })[] = [];
  /** How many of the last headings came with no text between them. */
  private stacked = 0;

  /** Returns the title of what follows: the heading, after the one above it or those stacked with it. */
  enter(heading: Heading, page: number, followsHeading: boolean): string {
    this.stacked = followsHeading ? this.stacked + 1 : 1;
    const cut = Math.max(0, this.open.length - this.stacked + 1);
    const stack = [...this.open.slice(cut).slice(1 - MAX_STACKED), { ...heading, page }];
    const above = this.open
      .slice(0, cut)
      .filter(
        (earlier) => page - earlier.page <= PARENT_PAGES && stack.every((each) => outranks(earlier, each)),
      );
    this.open = [...above, ...stack];
    this.stacked = stack.length;
    const shown = this.open.slice(-Math.max(2, stack.length));
    return shown.map(({ text }) => text).join(' › ');
  }

  /** The large type of a first page names the document, and no section of it. */
  leaveFirstPage(): void {
    this.open = [];
    this.stacked = 0;
  }
}

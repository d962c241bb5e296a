/** Measured from the top left. */
export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Extent = Pick<Rectangle, 'left' | 'right'>;

/** A word. The rectangle is in a frame where its text reads from left to right; `shown` is in fractions of the page. */
export interface Word extends Rectangle {
  text: string;
  shown: Rectangle;
  /** `BOLD` and `ITALIC`, as bits. */
  style: number;
}

export const [BOLD, ITALIC] = [1, 2];

/** Words that stand side by side, in reading order. */
export interface Line extends Rectangle {
  words: Word[];
  /** The height of its letters. */
  size: number;
}

export function union(rectangles: Rectangle[]): Rectangle {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of rectangles) {
    if (left < all.left) all.left = left;
    if (top < all.top) all.top = top;
    if (right > all.right) all.right = right;
    if (bottom > all.bottom) all.bottom = bottom;
  }
  return all;
}

/** Turns a rectangle clockwise within a square of side `side`. */
export function turn(rectangle: Rectangle, quarters: number, side: number): Rectangle {
  if (quarters % 4 === 0) return rectangle;
  const { left, top, right, bottom } = rectangle;
  return turn({ left: side - bottom, top: left, right: side - top, bottom: right }, quarters - 1, side);
}

export function middle({ top, bottom }: Rectangle): number {
  return (top + bottom) / 2;
}

export function centre({ left, right }: Extent): number {
  return (left + right) / 2;
}

/** How far two things overlap from side to side. Negative for the distance between two that do not. */
export function overlap(one: Extent, other: Extent): number {
  return Math.min(one.right, other.right) - Math.max(one.left, other.left);
}

/** Whether the middle of `inner` lies in `outer`. */
export function holds(outer: Rectangle, inner: Rectangle): boolean {
  const [x, y] = [centre(inner), middle(inner)];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

export function lineOf(words: Word[]): Line {
  const { left, top, right, bottom } = union(words);
  // Nearly every line is set in one size, and needs no sorting to find it.
  const isEven = words.length > 0 && words.every((word) => word.bottom - word.top > 0.97 * (bottom - top));
  const size = isEven ? bottom - top : median(words.map((word) => word.bottom - word.top));
  return { left, top, right, bottom, words, size };
}

/** In letter heights, from the line before this one. */
export function stepTo(lines: Line[], at: number): number {
  return at === 0 ? 1 : (middle(lines[at]) - middle(lines[at - 1])) / lines[at].size;
}

/** The style that all of a line's words share. Bullets and figures have no say. */
export function styleOf({ words }: Pick<Line, 'words'>): number {
  let shared = -1;
  for (const { style, text } of words) {
    if ((shared & style) !== shared && /\p{L}/u.test(text)) shared &= style;
    if (shared === 0) break;
  }
  return Math.max(shared, 0);
}

export function lineText({ words }: Line): string {
  return words.map(({ text }) => text).join(' ');
}

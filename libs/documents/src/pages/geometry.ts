/** Measured from the top left. */
export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A word. The rectangle is in a frame where its text reads from left to right; `shown` is in fractions of the page. */
export interface Word extends Rectangle {
  text: string;
  shown: Rectangle;
}

/** Words that stand side by side, in reading order. */
export interface Line extends Rectangle {
  words: Word[];
  /** The height of its letters. */
  size: number;
}

export function union(rectangles: Rectangle[]): Rectangle {
  return rectangles.reduce<Rectangle>(
    (all, { left, top, right, bottom }) => ({
      left: Math.min(all.left, left),
      top: Math.min(all.top, top),
      right: Math.max(all.right, right),
      bottom: Math.max(all.bottom, bottom),
    }),
    { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity },
  );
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

export function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

export function lineOf(words: Word[]): Line {
  return { ...union(words), words, size: median(words.map(({ top, bottom }) => bottom - top)) };
}

export function lineText({ words }: Line): string {
  return words.map(({ text }) => text).join(' ');
}

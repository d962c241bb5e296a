import type { Rectangle } from '../pages/geometry';
import type { Grey } from './grey';
import type { SeenLine } from './tesseract';

/** As shares of a line's height: how low a mark can reach, and its least and greatest size. */
const [LOWEST, SMALLEST, TALLEST] = [0.42, 0.06, 0.3];

/** Counts the dots and accents over a word: small patches of ink that stand free, high on the line. */
export function marksAbove(picture: Grey, word: Rectangle, line: SeenLine): number {
  const [width, height] = [word.right - word.left, word.bottom - word.top];
  const levels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = (word.top + y) * picture.width + word.left;
    levels.set(picture.data.subarray(start, start + width), y * width);
  }
  let [darkest, lightest] = [255, 0];
  for (const level of levels) {
    if (level < darkest) darkest = level;
    if (level > lightest) lightest = level;
  }
  const ink = levels.map((level) => Number(2 * level < darkest + lightest));
  let marks = 0;
  for (let at = ink.indexOf(1); at >= 0; at = ink.indexOf(1, at)) {
    const { area, lowest } = takePatch(ink, width, at);
    const isHigh = word.top + lowest < line.top + LOWEST * (line.bottom - line.top);
    if (isHigh && area > (SMALLEST * line.size) ** 2 && lowest - Math.floor(at / width) < TALLEST * line.size)
      marks++;
  }
  return marks;
}

/** Wipes out the ink that touches `start`, and tells how much there was and its lowest row. */
function takePatch(ink: Uint8Array, width: number, start: number): { area: number; lowest: number } {
  const patch = [start];
  let last = start;
  ink[start] = 0;
  for (const at of patch) {
    last = Math.max(last, at);
    for (let x = at % width === 0 ? 0 : -1; x <= (at % width === width - 1 ? 0 : 1); x++) {
      for (let next = at + x - width; next <= at + x + width; next += width) {
        if (ink[next] !== 1) continue;
        ink[next] = 0;
        patch.push(next);
      }
    }
  }
  return { area: patch.length, lowest: Math.floor(last / width) };
}

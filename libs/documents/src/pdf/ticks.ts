import { holds, middle, overlap, type Rectangle, type Word } from '../pages/geometry';
import type { Field } from './fields';
import type { PageFrame } from './page-frame';
import type { Pdfium } from './pdfium';
import { render } from './render';

export const [TICKED, UNTICKED] = ['☒', '☐'];

/** The letters that symbol fonts draw as boxes and ticks. */
const SYMBOL_FONTS: [name: RegExp, letters: Record<string, string>][] = [
  [/wingdings.?2/i, { [TICKED]: 'QRST', [UNTICKED]: '£*', '✓': 'P', '✗': 'O' }],
  [/wingdings(?!.?3)/i, { [TICKED]: 'xýþ', [UNTICKED]: 'opqr¨', '✓': 'ü', '✗': 'û' }],
  [/dingbats|zadb/i, { [UNTICKED]: 'opqr', '✓': '34', '✗': '5678' }],
];
/** Symbol fonts often give their letters from here, among the characters for private use. */
const SYMBOL_OFFSET = 0xf000;
const MAX_BOXES = 300;
/** The share of a box's side that is left out all round, to keep clear of its outline. */
const RIM = 0.25;
const [INK_LEVEL, PIXELS_INSIDE] = [160, 12];
/** How much of a box's inside a tick darkens. A square that is all colour is a chart's key. */
const [TICK_SHARE, FILLED_SHARE] = [0.06, 0.97];

/** What a font's letters stand for, if it is one of boxes and ticks. */
export function symbolsOf(fontName: string): Map<string, string> | undefined {
  const letters = SYMBOL_FONTS.find(([name]) => name.test(fontName))?.[1];
  const pairs = Object.entries(letters ?? {}).flatMap(([symbol, each]) =>
    [...each].flatMap((letter): [string, string][] => [
      [letter, symbol],
      [String.fromCharCode(SYMBOL_OFFSET + letter.charCodeAt(0)), symbol],
    ]),
  );
  return letters && new Map(pairs);
}

/** The boxes of a form that was printed or flattened, which are mere drawings beside their labels. */
export function drawnTicks(
  api: Pdfium,
  page: number,
  frame: PageFrame,
  boxes: Rectangle[],
  words: Word[],
): Field[] {
  if (boxes.length > MAX_BOXES) return [];
  const sizeOf = ({ left, right }: Rectangle): number => right - left;
  // A tick or a dot may be as square as the box around it.
  const outermost = boxes.filter(
    (box, at) =>
      !boxes.some((other, index) => holds(other, box) && (sizeOf(other) - sizeOf(box) || at - index) > 0),
  );
  return outermost.flatMap((box): Field[] => {
    const area = frame.fractions(box);
    const isLabel = ({ shown, text }: Word): boolean =>
      Math.abs(middle(shown) - middle(area)) < area.bottom - area.top &&
      overlap(shown, area) > -2.5 * sizeOf(area) &&
      /\p{L}/u.test(text);
    if (!words.some(isLabel) || words.some(({ shown }) => holds(area, shown))) return [];
    const ink = inkInside(api, page, box);
    return ink > FILLED_SHARE ? [] : [{ ...box, text: ink > TICK_SHARE ? TICKED : UNTICKED }];
  });
}

function inkInside(api: Pdfium, page: number, { left, top, right, bottom }: Rectangle): number {
  const rim = RIM * (right - left);
  const scale = PIXELS_INSIDE / (right - left - 2 * rim);
  const { data } = render(api, page, {
    left: left + rim,
    top: top + rim,
    right: right - rim,
    bottom: bottom - rim,
    scale,
  });
  let dark = 0;
  for (let at = 0; at < data.length; at += 4)
    if (data[at] + data[at + 1] + data[at + 2] < 3 * INK_LEVEL) dark++;
  return dark / (data.length / 4);
}

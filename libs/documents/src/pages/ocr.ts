import { dirname, join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { createWorker, OEM, PSM, type Line as FoundLine, type Worker } from 'tesseract.js';
import { singleLine } from '../text/clean';
import { lineOf, turn, type Line, type Word } from './geometry';

/** Out of 100. Below it, a "line" is usually the grain of a photograph or a part of a drawing. */
const MIN_LINE_CONFIDENCE = 55;
const SURE_CONFIDENCE = 80;
/** A page with this many words, few of them sure, may lie on its side or its head. */
const MIN_WORDS_TO_TURN = 20;
const SURE_SHARE = 0.3;
const [DARK, NEARLY_WHITE] = [128, 200];

interface Attempt {
  lines: Line[];
  words: number;
  sureWords: number;
}

let engine: Promise<Worker> | undefined;

async function startEngine(): Promise<Worker> {
  // The model comes from a package and is never cached, so nothing is downloaded or written to disk.
  const langPath = join(dirname(require.resolve('@tesseract.js-data/eng')), '4.0.0_best_int');
  const worker = await createWorker('eng', OEM.LSTM_ONLY, {
    langPath,
    cacheMethod: 'none',
    errorHandler: () => undefined,
  });
  await worker.setParameters({ user_defined_dpi: '300' });
  return worker;
}

/** Reads the text in a picture, on this machine. */
export async function recognize(picture: Sharp): Promise<Line[]> {
  const { data, info } = await picture
    .flatten({ background: 'white' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const turned = (quarters: number): Sharp =>
    sharp(data, { raw: info })
      .rotate(quarters * 90)
      .toColourspace('b-w');
  let best = await attempt(turned(0), 0);
  for (const quarters of [1, 3, 2]) {
    if (best.words < MIN_WORDS_TO_TURN || best.sureWords >= SURE_SHARE * best.words) break;
    const other = await attempt(turned(quarters), quarters);
    if (other.sureWords > best.sureWords) best = other;
  }
  if (best.lines.length > 0) return best.lines;
  // A map or a photograph has no blocks of text, only scattered labels, which are white where it is dark.
  const isDark = (await turned(0).stats()).channels[0].mean < DARK;
  const labels = isDark ? turned(0).threshold(NEARLY_WHITE).negate() : turned(0);
  return (await attempt(labels, 0, PSM.SPARSE_TEXT)).lines;
}

async function attempt(picture: Sharp, quarters: number, layout = PSM.AUTO): Promise<Attempt> {
  const { data, info } = await picture.png({ compressionLevel: 1 }).toBuffer({ resolveWithObject: true });
  const worker = await (engine ??= startEngine());
  await worker.setParameters({ tessedit_pageseg_mode: layout });
  const { data: page } = await worker.recognize(data, {}, { blocks: true, text: false });
  const found = (page.blocks ?? []).flatMap(({ paragraphs }) => paragraphs).flatMap(({ lines }) => lines);
  const words = found.flatMap((line) => line.words).filter(({ text }) => /[\p{L}\d]{2}/u.test(text));
  return {
    lines: found.filter(isText).map((line) => toLine(line, info, quarters)),
    words: words.length,
    sureWords: words.filter(({ confidence }) => confidence >= SURE_CONFIDENCE).length,
  };
}

function isText({ confidence, words }: FoundLine): boolean {
  const sure = words.some((word) => word.confidence >= SURE_CONFIDENCE && /\p{L}{3}|\d/u.test(word.text));
  return sure || (confidence >= MIN_LINE_CONFIDENCE && words.some(({ text }) => /\p{L}{3}/u.test(text)));
}

function toLine(
  line: FoundLine,
  { width, height }: { width: number; height: number },
  quarters: number,
): Line {
  const words = line.words.map(({ text, bbox }): Word => {
    const fractions = {
      left: bbox.x0 / width,
      top: bbox.y0 / height,
      right: bbox.x1 / width,
      bottom: bbox.y1 / height,
    };
    // A word's own box is as tall as its letters happen to be, so the line's stands in for it.
    const upright = { left: bbox.x0, right: bbox.x1, top: line.bbox.y0, bottom: line.bbox.y1 };
    return { text: singleLine(text), ...upright, shown: turn(fractions, 4 - quarters, 1), style: 0 };
  });
  return {
    ...lineOf(words.filter(({ text }) => text)),
    size: line.rowAttributes.rowHeight || line.bbox.y1 - line.bbox.y0,
  };
}

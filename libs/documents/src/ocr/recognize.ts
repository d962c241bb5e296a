import type { Sharp } from 'sharp';
import { lineOf, type Line, type Rectangle, type Word } from '../pages/geometry';
import type { Picture } from '../pages/paged-file';
import { restoreAccents } from './accents';
import { evenlyLit, isDark, toGrey, toSharp, type Grey } from './grey';
import { ENGLISH, type OcrSettings } from './languages';
import { isLegible, sift, sureLetters, wordsOf } from './legibility';
import { recognizerFor, type Recognizer, type SeenLine } from './tesseract';
import { levellingTurns, turned, turnedBack } from './tilt';

const NEARLY_WHITE = 200;
/** Fewer may be there by chance, in a drawing or in text that lies on its head. */
const MIN_SURE_LETTERS = 12;
const SURE_SHARE = 0.4;

export interface Recognition {
  lines: Line[];
  /** How many words were seen and could not be read. */
  lostWords: number;
}

interface Attempt {
  degrees: number;
  picture: Grey;
  lines: SeenLine[];
}

/** Reads the text in a picture, on this machine. `place` tells where on its page the picture is. */
export async function recognize(
  source: Sharp,
  place: Picture,
  { languages = [], dataFolder }: OcrSettings,
  onAttempt: () => void,
): Promise<Recognition> {
  const original = await toGrey(source);
  const even = await evenlyLit(original);
  const turns = await levellingTurns(even);
  if (turns.length === 0) return { lines: [], lostWords: 0 };
  const chosen = languages.length > 0 ? languages : [ENGLISH];
  const engine = await recognizerFor(chosen, dataFolder);
  const read: Recognizer = (picture, layout) => {
    onAttempt();
    return engine(picture, layout);
  };
  let best = await bestTurn(read, even, turns);
  // A few lines on a patterned ground pass for a part of the pattern, unless they are sought one by one.
  for (const degrees of new Set([best.degrees, 0]))
    if (!isGood(best)) best = better(best, await scatteredLabels(read, original, degrees));
  if (chosen.includes(ENGLISH)) await restoreAccents(best.picture, best.lines);
  const { kept, lostWords } = sift(best.lines);
  const scale = (place.width ?? original.width) / original.width;
  const shown = (box: Rectangle): Rectangle =>
    within(place.area, turnedBack(box, best.degrees, best.picture, original));
  return { lines: kept.map((line) => toLine(line, scale, shown)), lostWords };
}

/** Tries the picture level, then on its head and on its sides, until it reads well. */
async function bestTurn(read: Recognizer, source: Grey, [likely, other]: number[]): Promise<Attempt> {
  const attempt = async (degrees: number): Promise<Attempt> => {
    const picture = await turned(source, degrees);
    return { degrees, picture, lines: read(picture, 'page') };
  };
  // Most pictures are the right way up, even if their strongest lines are a table's columns or a drawing's.
  const turns =
    Math.abs(likely) < Math.abs(other)
      ? [likely, likely + 180, other, other + 180]
      : [other, likely, likely + 180, other + 180];
  let best = await attempt(turns[0]);
  for (const degrees of turns.slice(1)) {
    if (isGood(best) || (lettersIn(best.lines) < MIN_SURE_LETTERS && turns[0] === likely)) break;
    best = better(best, await attempt(degrees));
  }
  return best;
}

/** A map or a photograph has no blocks of text, only scattered labels, which are white where it is dark. */
async function scatteredLabels(read: Recognizer, source: Grey, degrees: number): Promise<Attempt> {
  const inked = isDark(source) ? await toGrey(toSharp(source).threshold(NEARLY_WHITE).negate()) : source;
  const picture = await turned(inked, degrees);
  return { degrees, picture, lines: read(picture, 'scattered') };
}

/** Tesseract reads a line that runs down the picture by itself, but then gives its words in no useful order. */
function isGood({ lines }: Attempt): boolean {
  const across = lines.filter(({ left, top, right, bottom }) => right - left > bottom - top);
  const sure = sureLetters(lines);
  // A chart or a page in two scripts is the right way up, though much of it cannot be read.
  const isPartlySure = sure >= 2 * MIN_SURE_LETTERS && sure >= SURE_SHARE * lettersIn(lines);
  return across.length * 2 > lines.length && (isPartlySure || (sure > 0 && isLegible(wordsOf(lines))));
}

function lettersIn(lines: SeenLine[]): number {
  return wordsOf(lines).reduce((sum, { text }) => sum + text.length, 0);
}

/** The earlier attempt is the likelier, so a later one must be clearly better. */
function better(earlier: Attempt, later: Attempt): Attempt {
  const [before, after] = [earlier, later].map(({ lines }) => sureLetters(sift(lines).kept));
  const isEnough = later.degrees === 0 ? after > 0 : after >= MIN_SURE_LETTERS;
  return isEnough && (after > 1.5 * before || (isGood(later) && after > 0.8 * before)) ? later : earlier;
}

function within(area: Rectangle, { left, top, right, bottom }: Rectangle): Rectangle {
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  return {
    left: area.left + left * width,
    top: area.top + top * height,
    right: area.left + right * width,
    bottom: area.top + bottom * height,
  };
}

function toLine(line: SeenLine, scale: number, shown: (box: Rectangle) => Rectangle): Line {
  // A word's own box is as tall as its letters happen to be, so the line's stands in for it.
  const [top, bottom] = [line.top * scale, line.bottom * scale];
  const words = line.words.map((word): Word => ({
    text: word.text,
    left: word.left * scale,
    top,
    right: word.right * scale,
    bottom,
    shown: shown(word),
    style: 0,
  }));
  return { ...lineOf(words), size: line.size * scale };
}

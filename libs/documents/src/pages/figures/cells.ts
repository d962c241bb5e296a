import { lineOf, lineText, type Extent, type Line, type Word } from '../geometry';
import { LEADER_DOTS } from '../table-columns';

/** In letter heights. Two figures may stand closer than two cells of words, though not as close as "1 250". */
const [WORD_GAP, FIGURE_GAP] = [0.75, 0.42];
const CURRENCY = /^\(?[A-Z]{0,2}\p{Sc}\(?$/u;
/** What is set apart from its figure so that the digits line up: a closing bracket, a unit, a note's mark. */
const SUFFIX = /^(\)?%?\)?|\([a-z]\)|pts?\.?|bps?|x)$/;
/** The number of a note looks like a loss, but is set smaller. */
const [NOTE_MARK, SMALL] = [/^(\(\d\d?\),?)+$/, 0.85];
const FIGURE =
  /^[(+\-–−]? ?([A-Z]{0,3} ?\p{Sc}? ?)[(+\-–−]? ?(\.?\d[\d.,'’ ]*|[-–—−]+)\)? ?(%|\p{Sc}|x|pts?\.?|bps?)? ?\)?-?( ?\(\w\w?\)|\*+)*$/u;
const NO_FIGURE = /^(n\/?[am]|n\.[am]\.|\*+|#|nil)( ?%)?$/i;
export const YEAR = /^(FY ?)?(19|20)\d\d( ?\(\w\)|\*+)*$/;

export interface Cell extends Extent {
  text: string;
  words: Word[];
  /** Where it starts, counting a currency sign that stands far to the left of its figure. */
  outerLeft: number;
  isFigure: boolean;
}

/** Divides a line into cells. A figure keeps its sign and its unit, however far from it they are set. */
export function cellsOf({ words, size }: Line): Cell[] {
  const signsFollow = CURRENCY.test(words[words.length - 1].text);
  const groups: Word[][] = [];
  for (const word of words) {
    if (word.text[0] === '.' && (word.text === '.' || LEADER_DOTS.test(word.text))) continue;
    const group = groups.at(-1);
    if (group && belongs(word, group, size, groups.length === 1, signsFollow)) group.push(word);
    else groups.push([word]);
  }
  return groups.map(toCell);
}

function belongs(word: Word, group: Word[], size: number, isLabel: boolean, signsFollow: boolean): boolean {
  const last = group[group.length - 1];
  const gap = (word.left - last.right) / size;
  if (isLabel && gap < FIGURE_GAP && group.length > 2) return true;
  if (!signsFollow && group.length === 1 && CURRENCY.test(last.text) && /^[^\p{L}\p{Sc}]/u.test(word.text))
    return true;
  if (!/[\d)%—–#*]$/.test(last.text)) return gap < WORD_GAP;
  if (NOTE_MARK.test(word.text) && word.bottom - word.top < SMALL * size) return gap < 2 * WORD_GAP;
  if (SUFFIX.test(word.text) || (signsFollow && CURRENCY.test(word.text))) return gap < 2 * WORD_GAP;
  if (CURRENCY.test(word.text) && !isLabel && group.length <= 3) return false;
  return gap < (FIGURE.test(word.text) ? FIGURE_GAP : WORD_GAP);
}

export function toCell(words: Word[]): Cell {
  const line = lineOf(words);
  const spelt = lineText(line).replace(/ ?\.{4,}$/, '');
  const isFigure = FIGURE.test(spelt) || NO_FIGURE.test(spelt);
  const text = isFigure ? spelt.replace(/(?<=^\(?\p{Sc}|\() | (?=[)%])/gu, '') : spelt;
  const left = words.length > 1 && CURRENCY.test(words[0].text) ? words[1].left : line.left;
  return { text, words, left, right: line.right, outerLeft: line.left, isFigure };
}

/** Cheap, and true of every line that has more than one cell or is a lone figure. */
export function mayHoldFigures({ words, size }: Line): boolean {
  return (
    words.length <= 2 || words.some((word, at) => at > 0 && word.left - words[at - 1].right > WORD_GAP * size)
  );
}

import { median, middle, styleOf, type Line, type Word } from './geometry';
import type { Spelling } from './spelling';

/** In letter heights. A wider gap in a line separates the cells of a table. */
const CELL_GAP = 1.5;
const PARAGRAPH_SPACING = 1.3;
const MAX_SPACING = 2.5;
const NEAR_LINES = 8;
const WORDS_IN_FULL_LINE = 7;
const SIZE_CHANGE = 1.15;
const SENTENCE_END = /[.!?:。！？]["'”’»)\]]*$/;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}，。、]/u;

export interface PlacedWord {
  start: number;
  end: number;
  word: Word;
  line: Line;
}

/** Text, and where its words stand on the page. */
export interface PlacedText {
  text: string;
  words: PlacedWord[];
}

export interface Paragraph extends PlacedText {
  lines: Line[];
  size: number;
}

export function paragraphsOf(lines: Line[], spelling: Spelling): Paragraph[] {
  const steps = lines.slice(1).map((line, index) => (middle(line) - middle(lines[index])) / line.size);
  const down = steps.filter((step) => step > 0).sort((a, b) => a - b);
  // Among many short paragraphs the usual step is that between them, so the end of a sentence needs less.
  const spacing = [down.length >> 1, down.length >> 2].map((at) =>
    Math.min(MAX_SPACING, Math.max(1, down[at] ?? 0)),
  );
  const margins = new Map(lines.map((line, index) => [line, rightMargin(lines, index)]));
  const groups: Line[][] = [];
  lines.forEach((line, index) => {
    const above = lines[index - 1];
    const isFirst =
      index === 0 ||
      startsParagraph(above, line, spacing) ||
      changesStyle(above, line, margins.get(above) ?? 0);
    if (isFirst) groups.push([line]);
    else groups[groups.length - 1].push(line);
  });
  return groups.map((group) => spell(group, spelling, margins));
}

/** How far to the right the lines reach that stand near this one, in its column. */
function rightMargin(lines: Line[], index: number): number {
  const { left, size } = lines[index];
  let margin = -Infinity;
  for (const line of lines.slice(Math.max(0, index - NEAR_LINES), index + NEAR_LINES + 1))
    if (Math.abs(line.left - left) < 4 * size) margin = Math.max(margin, line.right);
  return margin;
}

/** A heading may be set as close to its text as any line, and differ only in weight or slant. */
function changesStyle(above: Line, line: Line, margin: number): boolean {
  if (styleOf(above) === styleOf(line) || /^\p{Ll}/u.test(line.words[0].text)) return false;
  return (
    SENTENCE_END.test(above.words[above.words.length - 1].text) ||
    Math.abs(line.left - above.left) > 4 * line.size ||
    leavesRoom(above, line.words[0], margin) ||
    (styleOf(above) > 0 && above.words.length < WORDS_IN_FULL_LINE)
  );
}

function leavesRoom(line: Line, next: Word, margin: number): boolean {
  return margin - line.right > next.right - next.left + 2 * line.size;
}

function startsParagraph(above: Line, line: Line, [usual, close]: number[]): boolean {
  const ended = SENTENCE_END.test(above.words[above.words.length - 1].text);
  const goesOn = !ended && /^\p{Ll}/u.test(line.words[0].text);
  const step = middle(line) - middle(above);
  if (step < 0) return !goesOn;
  if (
    step >
    PARAGRAPH_SPACING *
      (ended || (!goesOn && above.words.length < WORDS_IN_FULL_LINE) ? close : usual) *
      line.size
  )
    return true;
  if (goesOn) return false;
  if (Math.max(above.size, line.size) > SIZE_CHANGE * Math.min(above.size, line.size)) return true;
  return ended && (line.left - above.left > 0.6 * line.size || line.right - above.right > 4 * line.size);
}

function spell(lines: Line[], spelling: Spelling, margins: Map<Line, number>): Paragraph {
  const words: PlacedWord[] = [];
  let text = '';
  for (const line of lines) {
    for (const word of line.words) {
      const last: PlacedWord | undefined = words[words.length - 1];
      if (last && last.line !== line && spelling.isSplitWord(last.word.text, word.text))
        text = text.slice(0, -1);
      else if (last) text += separator(last, word, line, margins.get(last.line) ?? 0);
      words.push({ start: text.length, end: text.length + word.text.length, word, line });
      text += word.text;
    }
  }
  return { text, words, lines, size: median(lines.map(({ size }) => size)) };
}

function separator(last: PlacedWord, word: Word, line: Line, right: number): string {
  if (last.line === line) return word.left - last.word.right > CELL_GAP * line.size ? '\t' : ' ';
  // A line that had room for the next word was ended on purpose, as in an address or a table.
  // A wide line just above a narrow column only seems to leave room, and the sentence shows that by going on.
  const goesOn = last.line.words.length >= WORDS_IN_FULL_LINE && /^\p{Ll}/u.test(word.text);
  const hadRoom = !goesOn && leavesRoom(last.line, word, right);
  const isNumbered = Number(word.text) === Number(last.line.words[0].text) + 1;
  const endsRow = /^[\d.,]*\d$/.test(last.word.text) && /^\p{Lu}/u.test(word.text);
  if (
    (hadRoom && !last.word.text.endsWith('-')) ||
    isNumbered ||
    /^[☐☒]/.test(word.text) ||
    /[☐☒]$/.test(last.word.text) ||
    endsRow ||
    hasCells(last.line)
  )
    return '\n';
  const joins =
    /\S[-–/@]$/.test(last.word.text) ||
    (UNSPACED.test(last.word.text.slice(-1)) && UNSPACED.test(word.text[0]));
  return joins ? '' : ' ';
}

function hasCells({ words, size }: Line): boolean {
  return words.some((word, index) => index > 0 && word.left - words[index - 1].right > CELL_GAP * size);
}

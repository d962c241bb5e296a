import { lineText, median, middle, type Line, type Word } from './geometry';

/** In letter heights. A wider gap in a line separates the cells of a table. */
const CELL_GAP = 1.5;
const PARAGRAPH_SPACING = 1.3;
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

export interface Paragraph {
  text: string;
  words: PlacedWord[];
  size: number;
}

/** `compounds` are the document's words with a hyphen of their own, which keep it at the end of a line. */
export function paragraphsOf(lines: Line[], compounds: Set<string>): Paragraph[] {
  const steps = lines.slice(1).map((line, index) => (middle(line) - middle(lines[index])) / line.size);
  const spacing = Math.min(2.5, median(steps.filter((step) => step > 0)));
  const groups: Line[][] = [];
  lines.forEach((line, index) => {
    if (index === 0 || startsParagraph(lines[index - 1], line, spacing)) groups.push([line]);
    else groups[groups.length - 1].push(line);
  });
  const margins = new Map(lines.map((line, index) => [line, rightMargin(lines, index)]));
  return groups.map((group) => spell(group, compounds, margins));
}

/** How far to the right the lines reach that stand near this one, in its column. */
function rightMargin(lines: Line[], index: number): number {
  const { left, size } = lines[index];
  const near = lines.slice(Math.max(0, index - NEAR_LINES), index + NEAR_LINES + 1);
  return Math.max(...near.filter((line) => Math.abs(line.left - left) < 4 * size).map(({ right }) => right));
}

function startsParagraph(above: Line, line: Line, spacing: number): boolean {
  const ended = SENTENCE_END.test(lineText(above));
  const goesOn = !ended && /^\p{Ll}/u.test(line.words[0].text);
  const step = middle(line) - middle(above);
  if (step < 0) return !goesOn;
  if (step > PARAGRAPH_SPACING * spacing * line.size) return true;
  if (goesOn) return false;
  if (Math.max(above.size, line.size) > SIZE_CHANGE * Math.min(above.size, line.size)) return true;
  return ended && (line.left - above.left > 0.6 * line.size || line.right - above.right > 4 * line.size);
}

function spell(lines: Line[], compounds: Set<string>, margins: Map<Line, number>): Paragraph {
  const words: PlacedWord[] = [];
  let text = '';
  for (const line of lines) {
    for (const word of line.words) {
      const last = words.at(-1);
      if (last && last.line !== line && isSplitWord(last.word.text, word.text, compounds))
        text = text.slice(0, -1);
      else if (last) text += separator(last, word, line, margins.get(last.line) ?? 0);
      words.push({ start: text.length, end: text.length + word.text.length, word, line });
      text += word.text;
    }
  }
  return { text, words, size: median(lines.map(({ size }) => size)) };
}

export function bareWord(text: string): string {
  return text.replace(/^\P{L}+|\P{L}+$/gu, '').toLowerCase();
}

function isSplitWord(head: string, tail: string, compounds: Set<string>): boolean {
  return /\p{L}-$/u.test(head) && /^\p{Ll}/u.test(tail) && !compounds.has(bareWord(head + tail));
}

function separator(last: PlacedWord, word: Word, line: Line, right: number): string {
  if (last.line === line) return word.left - last.word.right > CELL_GAP * line.size ? '\t' : ' ';
  // A line that had room for the next word was ended on purpose, as in an address or a table.
  // A wide line just above a narrow column only seems to leave room, and the sentence shows that by going on.
  const goesOn = last.line.words.length >= WORDS_IN_FULL_LINE && /^\p{Ll}/u.test(word.text);
  const hadRoom = !goesOn && right - last.line.right > word.right - word.left + 2 * line.size;
  const isNumbered = Number(word.text) === Number(last.line.words[0].text) + 1;
  const endsRow = /^[\d.,]*\d$/.test(last.word.text) && /^\p{Lu}/u.test(word.text);
  if ((hadRoom && !last.word.text.endsWith('-')) || isNumbered || endsRow || hasCells(last.line)) return '\n';
  const joins =
    /\S[-–/@]$/.test(last.word.text) ||
    (UNSPACED.test(last.word.text.slice(-1)) && UNSPACED.test(word.text[0]));
  return joins ? '' : ' ';
}

function hasCells({ words, size }: Line): boolean {
  return words.some((word, index) => index > 0 && word.left - words[index - 1].right > CELL_GAP * size);
}

import { fieldsText } from '../../tables/add-table';
import { MAX_PASSAGE_CHARS, MIN_PASSAGE_CHARS } from '../../text/split';
import { middle, styleOf, type Line } from '../geometry';
import type { PlacedText } from '../paragraphs';
import { nearestColumn } from './columns';
import { HALF_LINE, WRAP_STEP, type FigureLine, type FigureTable } from './find';

const MAX_SECTION_CHARS = 120;

interface Row extends Omit<FigureLine, 'line'> {
  lines: Line[];
}

interface Entry {
  text: string;
  lines: Line[];
}

/**
 * Writes a table as pieces of a passage's size, a row to a line, each figure after its column's name.
 * Every piece opens with the caption and with what the header says of the whole table, so that it can be read alone.
 */
export function spellTable(table: FigureTable, captionLines: Line[] = []): PlacedText[] {
  const lead = [table.caption, table.lead].filter(Boolean).join('\n');
  const rows = joinLabels(table.body, table.figureColumns[0].outer.left);
  const entries = rows.map((row): Entry => ({ text: rowText(row, table), lines: row.lines }));
  const room = Math.max(2 * MIN_PASSAGE_CHARS, MAX_PASSAGE_CHARS - lead.length - 1);
  const pieces: PlacedText[] = [];
  for (let start = 0; start < rows.length;) {
    const section = sectionOver(rows, start);
    const end = pieceEnd(rows, entries, start, room - (section?.length ?? 0) - 1);
    const opening = [
      { text: lead, lines: [...captionLines, ...table.header] },
      { text: section ?? '', lines: [] },
    ];
    pieces.push(place([...opening, ...entries.slice(start, end)]));
    start = end;
  }
  return pieces;
}

function joinLabels(body: FigureLine[], valuesLeft: number): Row[] {
  const rows: Row[] = [];
  for (const { line, label, values } of body) {
    const row = rows.at(-1);
    if (row && goesOn(row, { line, label, values }, valuesLeft)) {
      row.label = `${row.label} ${label}`.trim();
      row.values = [...row.values, ...values];
      row.lines.push(line);
    } else rows.push({ label, values, lines: [line] });
  }
  return rows;
}

function goesOn(row: Row, { line, label, values }: FigureLine, valuesLeft: number): boolean {
  const above = row.lines[row.lines.length - 1];
  const step = (middle(line) - middle(above)) / line.size;
  if (step > WRAP_STEP || (row.values.length > 0 && values.length > 0)) return false;
  if (step < HALF_LINE) return true;
  if (row.label.endsWith(':')) return false;
  if (/^\p{Ll}/u.test(label)) return true;
  if (row.values.length > 0 || (label && styleOf(above) > styleOf(line))) return false;
  const [word] = line.words;
  return (
    !label ||
    /(,| \p{Ll}{2,3})$/u.test(row.label) ||
    above.right + word.right - word.left + 2 * line.size > valuesLeft
  );
}

function rowText({ label, values }: Row, { figureColumns }: FigureTable): string {
  const figures = fieldsText(
    values.map((cell) => [figureColumns[nearestColumn(figureColumns, cell)].names.join(' '), cell.text]),
  );
  return [label, figures].filter(Boolean).join(' — ');
}

/** The name of the section that a row is indented under. */
function sectionOver(rows: Row[], at: number): string | undefined {
  const { left, size } = rows[at].lines[0];
  const over = rows.slice(0, at).findLast(({ label, lines }) => label && lines[0].left < left - size / 4);
  return over?.values.length === 0 && over.label.length <= MAX_SECTION_CHARS ? over.label : undefined;
}

/** Cuts before a section where that leaves a fair piece, never just after its name, and leaves no crumb for last. */
function pieceEnd(rows: Row[], entries: Entry[], start: number, room: number): number {
  const sizes = entries.slice(start).map(({ text }) => text.length + 1);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total <= room) return rows.length;
  let [used, anywhere, beforeSection] = [0, start + 1, 0];
  for (let end = start + 1; end < rows.length; end++) {
    used += sizes[end - start - 1];
    if (used > room || total - used < MIN_PASSAGE_CHARS) break;
    if (rows[end - 1].values.length === 0) continue;
    anywhere = end;
    if (rows[end].values.length === 0 && used > room / 3) beforeSection = end;
  }
  return beforeSection || anywhere;
}

function place(entries: Entry[]): PlacedText {
  const piece: PlacedText = { text: '', words: [] };
  for (const { text, lines } of entries) {
    if (text && piece.text) piece.text += '\n';
    const start = piece.text.length;
    piece.text += text;
    const end = Math.max(piece.text.length, start + 1);
    for (const line of lines) for (const word of line.words) piece.words.push({ start, end, word, line });
  }
  return piece;
}

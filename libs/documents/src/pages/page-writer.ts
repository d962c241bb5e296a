import type { Box } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { addTable } from '../tables/add-table';
import type { TextBuilder } from '../text/text-builder';
import { median, union, type Line, type Rectangle } from './geometry';
import { paragraphsOf, type PlacedWord } from './paragraphs';
import type { Column } from './table-columns';
import { findTables, type Table } from './tables';

const HEADING_SIZE = 1.2;
const MAX_HEADING_CHARS = 120;

/** Adds pages' paragraphs and tables to a document, and remembers where on its page each word stands. */
export class PageWriter {
  private readonly placed: PlacedWord[] = [];
  /** By page, then by row. Rows are counted through all the tables of a page. */
  private readonly rowLines: Line[][][] = [];
  private openColumns: Column[] | undefined;

  constructor(
    private readonly builder: TextBuilder,
    /** The document's words with a hyphen of their own. */
    private readonly compounds: Set<string>,
  ) {}

  /** `flows` are the page's lines for each direction of text, the main one first. */
  add(page: number, flows: Line[][], isScan: boolean): void {
    const bodySize = median(flows.flat().flatMap(({ words, size }) => words.map(() => size)));
    const parts = flows.map((flow, at) => findTables(flow, at === 0 ? this.openColumns : undefined));
    const last = parts.at(0)?.at(-1);
    this.openColumns = last && 'columns' in last ? last.columns : undefined;
    for (const part of parts.flat()) {
      if ('columns' in part) this.addRows(page, part);
      else this.addParagraphs(page, part, isScan ? Infinity : HEADING_SIZE * bodySize);
    }
  }

  /** For each passage, a box around its words on each line. */
  boxesOf(passages: Passage[]): Box[][] {
    const { placed } = this;
    let first = 0;
    return passages.map(({ locator: { page = 0, row, start = 0, end = 0 } }) => {
      if (row) return this.rowLines[page][row - 1].map(({ words }) => boxOf(words.map(({ shown }) => shown)));
      while (first < placed.length && placed[first].end <= start) first++;
      const byLine = new Map<Line, Rectangle[]>();
      for (let at = first; at < placed.length && placed[at].start < end; at++) {
        const { line, word } = placed[at];
        if (!byLine.get(line)?.push(word.shown)) byLine.set(line, [word.shown]);
      }
      return Array.from(byLine.values(), boxOf);
    });
  }

  private addRows(page: number, { columns, rows }: Table): void {
    const known = (this.rowLines[page] ??= []);
    const numbered = rows.map(({ cells, lines }) => ({ cells, place: { page, row: known.push(lines) } }));
    addTable(
      this.builder,
      numbered,
      columns.map(({ name }) => name),
    );
  }

  private addParagraphs(page: number, lines: Line[], headingSize: number): void {
    for (const { text, words, size } of paragraphsOf(lines, this.compounds)) {
      const isHeading =
        size > headingSize &&
        text.length <= MAX_HEADING_CHARS &&
        /\p{L}{2}/u.test(text) &&
        !text.includes('\t');
      const offset = this.builder[isHeading ? 'heading' : 'prose'](text, { page });
      for (const word of words)
        this.placed.push({ ...word, start: offset + word.start, end: offset + word.end });
    }
  }
}

function boxOf(rectangles: Rectangle[]): Box {
  const { left, top, right, bottom } = union(rectangles);
  return [left, top, right - left, bottom - top].map((value) => Math.round(value * 10_000) / 10_000);
}

import type { Locator } from '@trails/contracts';
import { addTable, holdsData, type Row } from '../tables/add-table';
import { clean, label } from '../text/clean';
import { MAX_PASSAGE_CHARS } from '../text/split';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';
import { paragraphsIn, plainText, type Block, type Content, type Note, type Table } from './blocks';
import type { Enclosures } from './enclosures';

const MAX_HEADING_CHARS = 80;

export interface Slide {
  blocks: Block[];
  notes: Note[];
  isHidden: boolean;
}

export function extractContent({ blocks, notes, children, warnings }: Content): Extraction {
  const builder = new TextBuilder();
  for (const warning of warnings) builder.warn(warning);
  addBlocks(builder, blocks, notes);
  return { ...builder.finish(), children };
}

/** `margins` are what many slides repeat. */
export function extractSlides(
  slides: Slide[],
  margins: Note[],
  { children, warnings }: Enclosures,
): Extraction {
  const builder = new TextBuilder();
  for (const warning of warnings) builder.warn(warning);
  slides.forEach(({ blocks, notes, isHidden }, index) => {
    if (isHidden) builder.warn(`Slide ${index + 1} is hidden. It was read all the same.`);
    addBlocks(builder, blocks, notes, { slide: index + 1, ...(isHidden && { hidden: true }) });
  });
  addBlocks(builder, [], margins);
  return { ...builder.finish(), children };
}

/** Adds running text and tables, then their notes. All are cited by `fixed`, or else by heading and paragraph. */
function addBlocks(builder: TextBuilder, blocks: Block[], notes: Note[] = [], fixed?: Locator): void {
  const writer = new BlockWriter(builder, fixed);
  writer.write(blocks);
  const distinct = new Map(notes.map((note) => [note.text, note]));
  addNotes(builder, [...writer.notes, ...Array.from(distinct.values(), (note) => ({ note, place: fixed }))]);
}

export function addNotes(builder: TextBuilder, notes: { note: Note; place?: Locator }[]): void {
  for (const { note, place } of notes) {
    const text = clean(note.text).trim();
    const passage = {
      text,
      locator: { ...place, part: note.part },
      source: label(note.source),
      date: note.date,
    };
    if (text) builder.record(passage, MAX_PASSAGE_CHARS);
  }
}

class BlockWriter {
  readonly notes: { note: Note; place: Locator }[] = [];
  private section: Locator = {};
  private paragraphs = 0;
  private tables = 0;
  /** The items of a list are the lines of one stretch of text. */
  private lines: { text: string; place: Locator }[] = [];

  constructor(
    private readonly builder: TextBuilder,
    private readonly fixed?: Locator,
  ) {}

  write(blocks: Block[]): void {
    for (const block of blocks) {
      if ('rows' in block) {
        this.flush();
        this.writeTable(block);
        continue;
      }
      // On a slide, an empty paragraph parts one shape from the next.
      if ((block.text || this.fixed) && block.role !== 'item') this.flush();
      if (block.text && block.role === 'heading') this.writeHeading(block.text);
      else if (block.text) {
        this.lines.push({ text: block.text, place: this.place({ paragraph: ++this.paragraphs }) });
        if (block.role !== 'item') this.flush();
      }
      this.keepNotes([block], this.place(this.paragraphs > 0 ? { paragraph: this.paragraphs } : {}));
    }
    this.flush();
  }

  private place(within: Locator): Locator {
    return this.fixed ?? { ...this.section, ...within };
  }

  private keepNotes(blocks: Block[], place: Locator): void {
    for (const { notes = [] } of paragraphsIn(blocks))
      for (const note of notes) this.notes.push({ note, place });
  }

  private writeHeading(text: string): void {
    const letters = Array.from(label(text) ?? '');
    const heading =
      letters.slice(0, MAX_HEADING_CHARS).join('') + (letters.length > MAX_HEADING_CHARS ? '…' : '');
    this.section = { heading };
    this.paragraphs = this.tables = 0;
    this.builder.heading(text, this.place({}));
  }

  private flush(): void {
    const { lines } = this;
    if (lines.length === 0) return;
    this.lines = [];
    let [at, end] = [0, lines[0].text.length];
    this.builder.prose(lines.map(({ text }) => text).join('\n'), {}, (start) => {
      while (start > end) end += lines[++at].text.length + 1;
      return lines[at].place;
    });
  }

  private writeTable(table: Table): void {
    const cells = table.rows.flatMap((row) => row.cells);
    const place = this.place({ table: ++this.tables });
    const isNested = cells.some(({ blocks }) => blocks.some((block) => 'rows' in block));
    const rows = isNested ? [] : gridOf(table, place);
    if (!holdsData(rows)) return cells.forEach(({ blocks }) => this.write(blocks));
    addTable(this.builder, rows);
    table.rows.forEach((row, at) =>
      row.cells.forEach(({ blocks }) => this.keepNotes(blocks, rows[at].place)),
    );
  }
}

/** A cell that is merged downwards is repeated in each row, so that every row can be read by itself. */
function gridOf(table: Table, place: Locator): Row[] {
  let above: string[] = [];
  return table.rows.map(({ cells, isHeader }, index) => {
    const [texts, stressed]: [string[], boolean[]] = [[], []];
    for (const { blocks, continues, isShaded, span = 1 } of cells) {
      const column = texts.length;
      texts.push(plainText(blocks) || (continues ? (above[column] ?? '') : ''));
      stressed[column] =
        isHeader === true ||
        isShaded === true ||
        paragraphsIn(blocks).every(({ text, isBold }) => isBold || !text);
      while (texts.length < column + Math.min(span, 100)) texts.push('');
    }
    above = texts;
    const isCaption = cells.length === 1 && texts.length > 1;
    return { cells: texts, stressed, isCaption, place: { ...place, row: index + 1 } };
  });
}

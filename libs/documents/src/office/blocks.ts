import type { SourceFile } from '../types';

/** Text that stands apart from the running text: a footnote, a comment, a header. */
export interface Note {
  /** As it is cited: `footnote 2`. */
  part: string;
  text: string;
  source?: string;
  date?: string;
}

export interface Paragraph {
  text: string;
  role?: 'heading' | 'item';
  isBold?: boolean;
  notes?: Note[];
}

export interface Cell {
  blocks: Block[];
  /** Merged with the cell above. */
  continues?: boolean;
  /** Set off by a fill or by the table's style. */
  isShaded?: boolean;
  /** How many columns it covers, where that is more than one. */
  span?: number;
}

export interface Table {
  rows: { cells: Cell[]; isHeader?: boolean }[];
}

/** What word processors and slides have in common, whatever their format. */
export type Block = Paragraph | Table;

export interface Content {
  blocks: Block[];
  /** Those that belong to no paragraph. */
  notes: Note[];
  children: SourceFile[];
  warnings: string[];
}

/** What is left of "Page 2 of 9" without its fields. */
const PAGE_WORDS = /\b(page|of|seite|von|sur|p[aá]gina|de|di|van|slide)\b|стр(аница)?|из|\P{L}(?<!\d)/giu;
const MAX_ANCHOR_CHARS = 120;

export function paragraphsIn(blocks: Block[]): Paragraph[] {
  return blocks.flatMap((block) =>
    'rows' in block
      ? block.rows.flatMap(({ cells }) => cells.flatMap((cell) => paragraphsIn(cell.blocks)))
      : [block],
  );
}

/** A line for each paragraph and each row. */
export function plainText(blocks: Block[]): string {
  const rowText = (cells: Cell[]): string =>
    cells
      .map((cell) => plainText(cell.blocks))
      .filter(Boolean)
      .join('; ');
  return blocks
    .flatMap((block) => ('rows' in block ? block.rows.map(({ cells }) => rowText(cells)) : [block.text]))
    .filter(Boolean)
    .join('\n');
}

/** What stands in the text for a note. */
export function noteSign(kind: string, number: number): string {
  return kind === 'comment' ? '' : `[${kind === 'endnote' ? 'endnote ' : ''}${number}]`;
}

/** A header or footer, unless all it does is count pages. */
export function margin(part: 'header' | 'footer', text: string): Note[] {
  return text.replace(PAGE_WORDS, '') ? [{ part, text }] : [];
}

/** `anchor` is the text that the comment is about. */
export function comment(text: string, about: { author?: string; date?: string; anchor?: string }): Note {
  const { date, anchor = '' } = about;
  const author = about.author?.trim();
  const quoted = anchor.length > MAX_ANCHOR_CHARS ? `${anchor.slice(0, MAX_ANCHOR_CHARS)}…` : anchor;
  const lead = ['Comment', author && `by ${author}`, quoted.trim() && `on “${quoted.trim()}”`];
  return {
    part: 'comment',
    text: text && `${lead.filter(Boolean).join(' ')}: ${text}`,
    source: author,
    // Word writes the author's own clock, and calls it UTC.
    date: /^[12]\d{3}-\d\d-\d\d(T\d\d:\d\d:\d\d)?/.exec(date ?? '')?.[0],
  };
}

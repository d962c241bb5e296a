import type { ReportBlock } from '@trails/contracts';

/** A table's cell before the citations have their numbers. */
export interface DraftedCell {
  text: string;
  bold?: boolean;
  /** The passages to cite after it. */
  fragmentIds?: string[];
  /** Words of the first of them that the text quotes. */
  words?: string;
}

type Table = Extract<ReportBlock, { kind: 'table' }>;
export type DraftedBlock = Exclude<ReportBlock, Table> | (Omit<Table, 'rows'> & { rows: DraftedCell[][] });

/** What a view of the case puts in the report. */
export interface DraftedView {
  blocks: DraftedBlock[];
  /** What is wrong with its ground. They are shown with it, and at the top of the report. */
  flags: string[];
}

const EXCERPT_CHARACTERS = 240;

/** A cell that quotes the start of a passage. */
export function excerptCell(fragmentId: string, text: string): DraftedCell {
  const whole = text.replace(/\s+/g, ' ').trim();
  const isLong = whole.length > EXCERPT_CHARACTERS;
  const words = isLong ? whole.slice(0, EXCERPT_CHARACTERS).replace(/ \S{0,30}$|\p{Surrogate}$/u, '') : whole;
  return { text: `“${words}${isLong ? ' …' : ''}”`, fragmentIds: [fragmentId], words };
}

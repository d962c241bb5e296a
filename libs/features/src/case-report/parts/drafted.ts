import type { ReportBlock } from '@trails/contracts';

/** A table's cell before the citations have their numbers. */
export interface DraftedCell {
  text: string;
  bold?: boolean;
  /** A second line, in italics. */
  remark?: string;
  /** The passage to cite after it. */
  fragmentId?: string;
  /** Words of that passage that the text quotes. */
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

/** A cell that quotes the start of a passage. */
export function excerptCell(fragmentId: string, text: string, mostCharacters: number): DraftedCell {
  const whole = text.replace(/\s+/g, ' ').trim();
  const isLong = whole.length > mostCharacters;
  const words = isLong ? whole.slice(0, mostCharacters).replace(/ \S{0,30}$|\p{Surrogate}$/u, '') : whole;
  return { text: `“${words}${isLong ? ' …' : ''}”`, fragmentId, words };
}

import type { Cite, ReportBlock, Span } from '@trails/contracts';

export type Quotation = Extract<ReportBlock, { kind: 'quotation' }>;
export type TextBlock = Extract<ReportBlock, { text: string }>;
/** What a run's evidence is told in. */
export type Telling = TextBlock | Quotation;

/** What analysts wrote. A list with a `start` is numbered. */
export type Prose =
  { kind: 'prose'; spans: Span[]; level?: 1 | 2 } | { kind: 'list'; start?: number; items: Prose[][] };

export interface IndexEntry {
  number: number;
  name: string;
  about: string;
  /** Each with the address that opens its source, if any does. */
  cites: (Cite & { link?: string })[];
  sha256?: string;
  /** Of its original, beside the report. */
  path?: string;
  /** Why there is no original. */
  absence?: string;
}

/** A report, apart from its file format. Every string is plain text. */
export type Block =
  | ReportBlock
  | Prose
  | { kind: 'facts'; rows: [name: string, value: string][] }
  | { kind: 'index'; exhibits: IndexEntry[] };

export interface Report {
  title: string;
  author: string;
  blocks: Block[];
}

type Writer = (text: string) => TextBlock;
export const heading: Writer = (text) => ({ kind: 'heading', text });
export const subheading: Writer = (text) => ({ kind: 'subheading', text });
export const paragraph: Writer = (text) => ({ kind: 'paragraph', text });
export const lead: Writer = (text) => ({ kind: 'lead', text });
export const note: Writer = (text) => ({ kind: 'note', text });
export const warning: Writer = (text) => ({ kind: 'warning', text });

/** Rows with no value are left out. */
export function facts(rows: [name: string, value: string | null | undefined][]): Block {
  return { kind: 'facts', rows: rows.filter((row): row is [string, string] => Boolean(row[1])) };
}

/** Where each citation leads, by its number: to its source, or else to its line in the index of exhibits. */
export function linksOf({ blocks }: Report): Map<number, string | undefined> {
  const cites = blocks.flatMap((block) =>
    block.kind === 'index' ? block.exhibits.flatMap((each) => each.cites) : [],
  );
  return new Map(cites.map(({ number, link }) => [number, link]));
}

export const anchorOf = ({ number }: Cite): string => `citation_${number}`;

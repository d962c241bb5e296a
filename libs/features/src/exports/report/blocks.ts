export interface Picture {
  png: Buffer;
  width: number;
  height: number;
}

export interface Quotation {
  kind: 'quotation';
  /** The text in pieces; those at odd places are the words that answer. */
  pieces: string[];
  citation: string;
  /** What people and models have said of it. */
  remarks: string[];
  contrary: boolean;
}

/** A report, apart from its file format. Every string is plain text. */
export type Block =
  | { kind: 'title' | 'heading' | 'subheading' | 'paragraph' | 'note' | 'warning'; text: string }
  /** Introduces the next quotation, and stays on its page. */
  | { kind: 'lead'; text: string }
  | Quotation
  | { kind: 'picture'; picture: Picture; caption: string }
  | { kind: 'facts'; rows: [name: string, value: string][] };

export interface Report {
  title: string;
  author: string;
  blocks: Block[];
}

type Writer = (text: string) => Block;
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

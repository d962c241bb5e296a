export interface Picture {
  png: Buffer;
  width: number;
  height: number;
}

/** A report, apart from its file format. Every string is plain text. */
export type Block =
  | { kind: 'title' | 'heading' | 'subheading' | 'paragraph' | 'note'; text: string }
  | { kind: 'quotation'; text: string; citation: string }
  | { kind: 'picture'; picture: Picture; caption: string }
  | { kind: 'facts'; rows: [name: string, value: string][] };

export interface Report {
  title: string;
  author: string;
  blocks: Block[];
}

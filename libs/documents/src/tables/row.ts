import type { Locator } from '@trails/contracts';

export interface Row {
  cells: string[];
  place: Locator;
  /** For each cell, whether the format sets it off, in bold or as a header. */
  stressed?: boolean[];
  /** One cell across the table. */
  isCaption?: boolean;
}

export type Kind = 'figure' | 'address' | 'code' | 'text';

const FIGURE = /^(?:[A-Z]{3} ?)?[\s\d.,:'/()%+\-−—–\p{Sc}TZ]*(?:[A-Z]{3}|[AP]M)?$/u;
const ADDRESS = /^[^\s@]+@\S+$|^https?:\/\/\S+$/;
const MAX_CODE_CHARS = 40;
const MAJORITY = 0.7;

export function filled(cells: string[]): string[] {
  return cells.filter(Boolean);
}

export function kindOf(cell: string): Kind {
  if (ADDRESS.test(cell)) return 'address';
  if (cell.length > MAX_CODE_CHARS) return 'text';
  if (FIGURE.test(cell) && !/^[A-Z\s]+$/.test(cell)) return 'figure';
  return /\d\d/.test(cell) && cell.split(' ').length <= 6 ? 'code' : 'text';
}

export function columnOf(rows: Row[], column: number): string[] {
  return filled(rows.map(({ cells }) => cells[column]));
}

/** The kind of most of these cells. Undefined where they are mixed, or there are none. */
export function commonKind(cells: string[]): Kind | undefined {
  const kinds = cells.map(kindOf);
  return [...new Set(kinds)].find((kind) => share(kinds, (each) => each === kind) >= MAJORITY);
}

export function share<Item>(items: Item[], score: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(score(item)), 0) / Math.max(1, items.length);
}

/** The columns that a row fills. */
export function columnsOf({ cells }: Row): number[] {
  return cells.flatMap((cell, column) => (cell ? [column] : []));
}

export function isStressed(row?: Row): boolean {
  return row?.stressed !== undefined && columnsOf(row).every((column) => row.stressed?.[column]);
}

import { parseDate, provenOrder } from '@trails/documents';
import { compareText, sortInSteps, type Table } from '@trails/graph';
import type { Work } from '../off-loop';

/** What a cell is sorted and compared by. Null for an empty one, or one that is not of its column's kind. */
export type Key = number | string | null;

export interface ColumnOrder {
  kind: 'number' | 'date' | 'text';
  keyOf: (cell: string) => Key;
}

export const ROWS_PER_STEP = 1024;
const SAMPLE_SIZE = 300;
const MAJORITY = 0.8;
const LONGEST_FIGURE = 64;
const FIGURE = /^([-−(]?)(?:\p{Sc}|[A-Z]{3})? ?([-−+]?)(\d[\d.,'’\s]*|\.\d+)(?:\p{Sc}|[A-Z]{3}|%)?\)?$/u;
const DECIMAL_COMMA = /,\d{1,2}(?!\d)|\.\d{3}[.,]\d/;

function readNumber(cell: string, hasDecimalComma: boolean): number | null {
  const [, before, after, digits] = (cell.length <= LONGEST_FIGURE && FIGURE.exec(cell)) || [];
  if (!digits) return null;
  const amount = Number(
    hasDecimalComma ? digits.replace(/[^\d,]/g, '').replace(',', '.') : digits.replace(/[^\d.]/g, ''),
  );
  return Number.isNaN(amount) ? null : before || /[-−]/.test(after) ? -amount : amount;
}

/** Without case or accents, and with "Bay 9" before "Bay 10". */
const textKey = (cell: string): Key =>
  cell
    .slice(0, 200)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/\d+/g, (digits) => digits.padStart(20, '0')) || null;

/** A column is of numbers or of dates if most of its cells are, and its cells settle the format together. */
export function* orderOf(table: Table, column: number): Work<ColumnOrder> {
  const filled: string[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    const cell = table.cell(row, column);
    if (cell) filled.push(cell);
    if (row % ROWS_PER_STEP === 0) yield;
  }
  const stride = Math.ceil(filled.length / SAMPLE_SIZE);
  const sample = filled.filter((_, at) => at % stride === 0);
  const [dateOrder, hasDecimalComma] = [provenOrder(sample), sample.some((cell) => DECIMAL_COMMA.test(cell))];
  const dateKey = (cell: string): Key =>
    cell.length > LONGEST_FIGURE
      ? null
      : (parseDate(cell, dateOrder) ?? /^\d{4}(?:-\d\d)?$/.exec(cell)?.[0] ?? null);
  const orders: ColumnOrder[] = [
    { kind: 'number', keyOf: (cell) => readNumber(cell, hasDecimalComma) },
    { kind: 'date', keyOf: dateKey },
  ];
  const fits = ({ keyOf }: ColumnOrder): boolean =>
    sample.filter((cell) => keyOf(cell) !== null).length >= MAJORITY * Math.max(1, sample.length);
  return orders.find(fits) ?? { kind: 'text', keyOf: textKey };
}

export const compareKeys = (left: number | string, right: number | string): number =>
  typeof left === 'number' ? left - (right as number) : compareText(left, right as string);

const lastSorted = new WeakMap<Table, { column: number; descending: boolean; rows: number[] }>();

/** All the rows in order. Those with no key come last either way. The last order is kept, for its next page. */
export function* sortedRows(table: Table, column: number, descending: boolean): Work<number[]> {
  const last = lastSorted.get(table);
  if (last?.column === column && last.descending === descending) return last.rows;
  const { keyOf } = yield* orderOf(table, column);
  const [keys, keyed, others]: [(number | string)[], number[], number[]] = [[], [], []];
  for (let row = 0; row < table.rowCount; row++) {
    const key = keyOf(table.cell(row, column));
    keys.push(key ?? 0);
    (key === null ? others : keyed).push(row);
    if (row % ROWS_PER_STEP === 0) yield;
  }
  const sign = descending ? -1 : 1;
  const rows = (yield* sortInSteps(
    keyed,
    (left, right) => sign * compareKeys(keys[left], keys[right]),
  )).concat(others);
  lastSorted.set(table, { column, descending, rows });
  return rows;
}

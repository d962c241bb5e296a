import type { CellFilter, GridView, ValueCounts } from '@trails/contracts';
import { sortInSteps, type Table } from '@trails/graph';
import { Refusal } from '../core';
import type { Work } from '../off-loop';
import { compareKeys, orderOf, ROWS_PER_STEP, sortedRows } from './column-order';

const SIGNS = { above: [1], below: [-1], 'at-least': [0, 1], 'at-most': [-1, 0] };
const EXAMPLES = { number: 'a number', date: 'a date such as 2024-03-31', text: 'some text' };

export function requireColumns(table: Table, columns: number[]): void {
  const count = table.columnNames.length;
  const unknown = columns.find((column) => column >= count);
  if (unknown !== undefined)
    throw new Refusal(422, `The table has no column ${unknown}. Its ${count} columns count from 0.`);
}

function* cellTest(table: Table, { column, test, value }: CellFilter): Work<(cell: string) => boolean> {
  const wanted = value.toLowerCase();
  if (test === 'contains' || test === 'lacks')
    return (cell) => cell.toLowerCase().includes(wanted) === (test === 'contains');
  if (test === 'is' || test === 'is-not')
    return (cell) => (cell.toLowerCase() === wanted) === (test === 'is');
  const { kind, keyOf } = yield* orderOf(table, column);
  const limit = keyOf(value);
  if (limit === null)
    throw new Refusal(422, `To compare “${table.columnNames[column]}”, give ${EXAMPLES[kind]}.`);
  return (cell) => {
    const key = keyOf(cell);
    // Every time of a day is that day.
    const own = kind === 'date' && key !== null ? String(key).slice(0, String(limit).length) : key;
    return own !== null && SIGNS[test].includes(Math.sign(compareKeys(own, limit)));
  };
}

/** The rows that pass every filter and `isHit`, in the view's order. */
export function* chooseRows(
  table: Table,
  { filters, sort }: Omit<GridView, 'q'>,
  isHit?: (row: number) => boolean,
): Work<number[]> {
  requireColumns(
    table,
    [...filters, ...(sort ? [sort] : [])].map(({ column }) => column),
  );
  const tests = isHit ? [isHit] : [];
  for (const filter of filters) {
    const passes = yield* cellTest(table, filter);
    tests.push((row) => passes(table.cell(row, filter.column)));
  }
  const order = sort && (yield* sortedRows(table, sort.column, sort.descending));
  const rows: number[] = [];
  for (let at = 0; at < table.rowCount; at++) {
    const row = order?.[at] ?? at;
    if (tests.every((passes) => passes(row))) rows.push(row);
    if (at % ROWS_PER_STEP === 0) yield;
  }
  return rows;
}

/** The commonest first. Values that differ only in letter case are one, as they are to a filter. */
export function* countValues(table: Table, rows: number[], columns: number[]): Work<ValueCounts['items']> {
  requireColumns(table, columns);
  const counts = new Map<string, ValueCounts['items'][number]>();
  for (const [at, row] of rows.entries()) {
    const value = columns
      .map((column) => table.cell(row, column))
      .join(' ')
      .trim();
    const entry = counts.get(value.toLowerCase());
    if (entry) entry.count++;
    else counts.set(value.toLowerCase(), { value, count: 1 });
    if (at % ROWS_PER_STEP === 0) yield;
  }
  return yield* sortInSteps([...counts.values()], (left, right) => right.count - left.count);
}

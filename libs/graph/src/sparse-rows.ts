/**
 * A sparse matrix by rows: row `r` is `cells[starts[r]]` up to `cells[ends[r]]`.
 * A cell packs a column number above a 7-bit weight.
 */
export interface SparseRows {
  starts: Int32Array;
  ends: Int32Array;
  cells: Int32Array;
}

export const WEIGHT_BITS = 7;
export const MAX_WEIGHT = (1 << WEIGHT_BITS) - 1;
export const MAX_COLUMNS = 1 << (31 - WEIGHT_BITS);

export function rowLength(rows: SparseRows, row: number): number {
  return rows.ends[row] - rows.starts[row];
}

export function cellsOf({ starts, ends, cells }: SparseRows, row: number): Int32Array {
  return cells.subarray(starts[row], ends[row]);
}

export function columnsIn(cells: Int32Array): number[] {
  return Array.from(cells, (cell) => cell >> WEIGHT_BITS);
}

export function columnsOf(rows: SparseRows, row: number): number[] {
  return columnsIn(cellsOf(rows, row));
}

/** Rows that lie end to end, as `transpose` makes them. `bounds` has two more entries than there are rows. */
export function withBounds(bounds: Int32Array, cells: Int32Array): SparseRows {
  return { starts: bounds, ends: bounds.subarray(1, -1), cells };
}

/** Swaps rows and columns. Each new row has its heaviest cells first, so that readers can stop early. */
export function transpose({ starts, ends, cells }: SparseRows, columnCount: number): SparseRows {
  // Each column's count goes two places on. Summed, and then used up as cursors, the counts become the bounds.
  const bounds = new Int32Array(columnCount + 2);
  for (let row = 0; row < ends.length; row++) {
    for (let at = starts[row]; at < ends[row]; at++) bounds[(cells[at] >> WEIGHT_BITS) + 2]++;
  }
  for (let at = 1; at < bounds.length; at++) bounds[at] += bounds[at - 1];
  const result = withBounds(bounds, new Int32Array(bounds.at(-1)!));
  for (let row = 0; row < ends.length; row++) {
    for (let at = starts[row]; at < ends[row]; at++) {
      result.cells[bounds[(cells[at] >> WEIGHT_BITS) + 1]++] =
        (row << WEIGHT_BITS) | (cells[at] & MAX_WEIGHT);
    }
  }
  const spare = new Int32Array(ends.length);
  for (let row = 0; row < columnCount; row++) {
    const sort = rowLength(result, row) < 32 ? sortByInsertion : sortByCounting;
    sort(result.cells, result.starts[row], result.ends[row], spare);
  }
  return result;
}

function sortByInsertion(cells: Int32Array, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const cell = cells[next];
    let at = next;
    for (; at > start && (cells[at - 1] & MAX_WEIGHT) < (cell & MAX_WEIGHT); at--) cells[at] = cells[at - 1];
    cells[at] = cell;
  }
}

const places = new Int32Array(MAX_WEIGHT + 2);

function sortByCounting(cells: Int32Array, start: number, end: number, spare: Int32Array): void {
  places.fill(0);
  for (let at = start; at < end; at++) places[MAX_WEIGHT - (cells[at] & MAX_WEIGHT) + 1]++;
  for (let rank = 0; rank <= MAX_WEIGHT; rank++) places[rank + 1] += places[rank];
  for (let at = start; at < end; at++) spare[places[MAX_WEIGHT - (cells[at] & MAX_WEIGHT)]++] = cells[at];
  cells.set(spare.subarray(0, end - start), start);
}

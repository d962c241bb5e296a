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

/** Rows that lie end to end. `bounds` has one more entry than there are rows. */
export function packedRows(bounds: Int32Array, cells: Int32Array): SparseRows {
  return { starts: bounds, ends: bounds.subarray(1), cells };
}

/** Swaps rows and columns. Each new row has its heaviest cells first, so that readers can stop early. */
export function transpose({ starts, cells }: SparseRows, columnCount: number): SparseRows {
  const result = packedRows(new Int32Array(columnCount + 1), new Int32Array(cells.length));
  for (let at = 0; at < cells.length; at++) result.starts[(cells[at] >> WEIGHT_BITS) + 1]++;
  for (let column = 0; column < columnCount; column++) result.starts[column + 1] += result.starts[column];
  const next = result.starts.slice();
  for (let row = 0; row < starts.length - 1; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      result.cells[next[cells[at] >> WEIGHT_BITS]++] = (row << WEIGHT_BITS) | (cells[at] & MAX_WEIGHT);
    }
  }
  const spare = new Int32Array(starts.length);
  for (let row = 0; row < columnCount; row++) {
    const sort = rowLength(result, row) < 32 ? sortByInsertion : sortByCounting;
    sort(result.cells, result.starts[row], result.starts[row + 1], spare);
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

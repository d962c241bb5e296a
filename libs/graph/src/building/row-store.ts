import { IntList } from '../int-list';
import { cellsOf, rowLength, type SparseRows } from '../sparse-rows';
import type { Change } from './change';
import type { Transfer } from './transfer';

const NO_CELLS = new Int32Array(0);

/**
 * A row of cells for each fragment. A row that changes is written anew at the end, so every version shares
 * the cells, and has only the rows' bounds to itself.
 */
export class RowStore implements SparseRows {
  starts: Int32Array = NO_CELLS;
  ends: Int32Array = NO_CELLS;
  /** How many cells belong to no row of the latest version. */
  private unusedCount = 0;
  private readonly list = new IntList();
  private rowStart = 0;

  get cells(): Int32Array {
    return this.list.items;
  }

  get isMostlyUnused(): boolean {
    return 2 * this.unusedCount > this.list.length;
  }

  /** Starts the next version, in which about `cellCount` cells will be written. */
  open(change: Change, cellCount: number): void {
    for (const fragment of change.removed) this.unusedCount += rowLength(this, fragment);
    this.starts = change.carry(this.starts);
    this.ends = change.carry(this.ends);
    this.list.reserve(cellCount);
  }

  push(cell: number): void {
    this.list.push(cell);
  }

  /** Makes what was pushed the fragment's row. Returns the row that it had, unless that is the same. */
  replace(fragment: number): Int32Array | undefined {
    const { list, rowStart } = this;
    const old = rowLength(this, fragment) === 0 ? NO_CELLS : cellsOf(this, fragment);
    if (
      old.length === list.length - rowStart &&
      old.every((cell, at) => cell === list.items[rowStart + at])
    ) {
      list.length = rowStart;
      return undefined;
    }
    this.unusedCount += old.length;
    this.starts[fragment] = rowStart;
    this.ends[fragment] = this.rowStart = list.length;
    return old;
  }

  transfer(state: Transfer): void {
    this.starts = state.integers(this.starts);
    this.ends = state.integers(this.ends);
    this.unusedCount = state.json(this.unusedCount);
    state.list(this.list);
    this.rowStart = this.list.length;
  }

  /** The rows as they are now. Later versions leave them so. */
  snapshot(): SparseRows {
    return { starts: this.starts, ends: this.ends, cells: this.cells };
  }
}

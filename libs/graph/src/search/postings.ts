import { BoundedCache } from '../bounded-cache';
import { log2 } from '../fixed-point';
import { cellsOf, MAX_WEIGHT, rowLength, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import type { PostingsLog } from './postings-log';

/** Its cells lie off the heap, and all of them together are no larger than the index. */
const CELL_LIST_BYTES = 200;

/** Which fragments hold which keys (terms, or names) in one version, readable from either side. */
export class Postings {
  private readonly logLength: number;
  private readonly editionCount: number;
  private readonly merged = new BoundedCache<Int32Array>(() => CELL_LIST_BYTES);
  /** By edition: its fragment plus one, or 0 where this version has another. */
  private owners: Int32Array | undefined;

  constructor(
    readonly byFragment: SparseRows,
    readonly keyCount: number,
    private readonly log: PostingsLog,
    /** By fragment: its edition plus one. Absent for the version at which the log was sorted. */
    private readonly editions?: Int32Array,
  ) {
    this.logLength = log.length;
    this.editionCount = log.editionCount;
  }

  /** A cell for each fragment that holds the key: the heaviest first, and equals in the fragments' order. */
  holders(key: number): Int32Array {
    return this.editions ? this.merged.get(key, () => this.merge(key)) : cellsOf(this.log.sorted, key);
  }

  frequency(key: number): number {
    return this.editions ? this.log.frequency(key, this.logLength) : rowLength(this.log.sorted, key);
  }

  /** BM25's inverse document frequency, in fixed-point bits. */
  rarity(key: number): number {
    return Math.max(1, log2(2 * this.byFragment.ends.length + 2) - log2(2 * this.frequency(key) + 1));
  }

  private merge(key: number): Int32Array {
    const owners = (this.owners ??= this.findOwners());
    const cellOf = (posting: number): number =>
      ((owners[posting >> WEIGHT_BITS] - 1) << WEIGHT_BITS) | (posting & MAX_WEIGHT);
    const added = this.log
      .addedPostings(key, this.logLength)
      .map(cellOf)
      .filter((cell) => cell >= 0)
      .sort(compareCells);
    const sorted = this.log.sortedPostings(key);
    const cells = new Int32Array(this.frequency(key));
    let [length, taken] = [0, 0];
    for (let at = 0; at < sorted.length; at++) {
      const cell = cellOf(sorted[at]);
      if (cell < 0) continue;
      while (taken < added.length && compareCells(added[taken], cell) < 0) cells[length++] = added[taken++];
      cells[length++] = cell;
    }
    while (taken < added.length) cells[length++] = added[taken++];
    return cells;
  }

  private findOwners(): Int32Array {
    const editions = this.editions!;
    const owners = new Int32Array(this.editionCount + 1);
    for (let fragment = 0; fragment < editions.length; fragment++) owners[editions[fragment]] = fragment + 1;
    return owners.subarray(1);
  }
}

function compareCells(left: number, right: number): number {
  return (right & MAX_WEIGHT) - (left & MAX_WEIGHT) || left - right;
}

import { log2 } from '../fixed-point';
import { rowLength, transpose, type SparseRows } from '../sparse-rows';

/** Which fragments hold which keys (terms, or names), readable from either side. */
export class Postings {
  readonly byKey: SparseRows;
  private readonly fragmentCount: number;

  constructor(
    readonly byFragment: SparseRows,
    readonly keyCount: number,
  ) {
    this.byKey = transpose(byFragment, keyCount);
    this.fragmentCount = byFragment.starts.length - 1;
  }

  frequency(key: number): number {
    return rowLength(this.byKey, key);
  }

  /** BM25's inverse document frequency, in fixed-point bits. */
  rarity(key: number): number {
    return Math.max(1, log2(2 * this.fragmentCount + 2) - log2(2 * this.frequency(key) + 1));
  }
}

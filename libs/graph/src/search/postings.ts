import { log2 } from '../fixed-point';
import { cellsOf, packedRows, rowLength, transpose, type SparseRows } from '../sparse-rows';

/** Which fragments hold which keys (terms, or names), readable from either side. */
export class Postings {
  private readonly fragmentCount: number;

  constructor(
    readonly byFragment: SparseRows,
    readonly keyCount: number,
    private readonly byKey = transpose(byFragment, keyCount),
  ) {
    this.fragmentCount = byFragment.starts.length - 1;
  }

  static fromArrays(next: () => Int32Array): Postings {
    const [byFragment, byKey] = [packedRows(next(), next()), packedRows(next(), next())];
    return new Postings(byFragment, byKey.starts.length - 1, byKey);
  }

  toArrays(): Int32Array[] {
    return [this.byFragment, this.byKey].flatMap(({ starts, cells }) => [starts, cells]);
  }

  /** A cell for each fragment that holds the key: the heaviest first, and equals in the fragments' order. */
  holders(key: number): Int32Array {
    return cellsOf(this.byKey, key);
  }

  frequency(key: number): number {
    return rowLength(this.byKey, key);
  }

  /** BM25's inverse document frequency, in fixed-point bits. */
  rarity(key: number): number {
    return Math.max(1, log2(2 * this.fragmentCount + 2) - log2(2 * this.frequency(key) + 1));
  }
}

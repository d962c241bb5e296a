import type { Steps } from '@trails/graph';

/** However large the case, a search reads about this many sketches; reading fewer loses more than it saves. */
const MOST_READ = 2 ** 19;
/** How many cells a search reads in a case that is too large to read whole. */
const CELLS_READ = 32;
const FRAGMENTS_PER_STEP = 256;
const MEAN_SAMPLE = 2048;

/** Fragments that lie near one of them, the pivot. */
interface Cell {
  pivot: number;
  fragments: number[];
}

/**
 * One bit for each part of each vector: whether it is above the mean. Vectors whose bits differ in few places
 * are close (Charikar 2002), and bits compare 32 at a time.
 */
export class Sketches {
  private readonly words: number;
  private readonly bits: Int32Array;
  private readonly cells: Cell[];

  private constructor(
    count: number,
    private readonly mean: Float32Array,
    private readonly mostRead: number,
  ) {
    this.words = Math.ceil(mean.length / 32);
    this.bits = new Int32Array(count * this.words);
    const length = count <= mostRead ? 1 : Math.ceil((CELLS_READ * count) / mostRead);
    this.cells = Array.from({ length }, (_, at) => ({
      pivot: Math.floor((at * count) / length),
      fragments: [],
    }));
  }

  static *of(vectors: Int8Array[], mostRead = MOST_READ): Steps<Sketches> {
    const sketches = new Sketches(vectors.length, meanOf(vectors), mostRead);
    const { bits, cells, words } = sketches;
    for (const { pivot } of cells) bits.set(sketches.sketch(vectors[pivot] ?? []), pivot * words);
    for (const [fragment, vector] of vectors.entries()) {
      if (fragment % FRAGMENTS_PER_STEP === 0) yield;
      const sketch = sketches.sketch(vector);
      bits.set(sketch, fragment * words);
      sketches.cellOf(sketch).fragments.push(fragment);
    }
    return sketches;
  }

  /** The `size` accepted fragments whose sketches are nearest. Where few are accepted, it reads on to find them. */
  shortlist(target: Int8Array, size: number, accepts: (fragment: number) => boolean): number[] {
    const sketch = this.sketch(target);
    const cells = this.cells
      .map(({ pivot, fragments }) => ({ fragments, distance: this.distance(sketch, pivot) }))
      .sort((left, right) => left.distance - right.distance);
    const byDistance = Array.from({ length: this.mean.length + 1 }, (): number[] => []);
    let [read, held] = [0, 0];
    for (const { fragments } of cells) {
      if (read >= this.mostRead && held === size) break;
      read += fragments.length;
      for (const fragment of fragments) {
        const distance = this.distance(sketch, fragment);
        if ((held === size && distance >= byDistance.length - 1) || !accepts(fragment)) continue;
        byDistance[distance].push(fragment);
        if (++held < size) continue;
        while (byDistance.at(-1)!.length === 0) byDistance.pop();
        if (held > size) byDistance.at(-1)!.pop();
        held = size;
      }
    }
    return byDistance.flat();
  }

  private cellOf(sketch: Int32Array): Cell {
    let [nearest, least] = [this.cells[0], Infinity];
    for (const cell of this.cells) {
      const distance = this.distance(sketch, cell.pivot);
      if (distance < least) [nearest, least] = [cell, distance];
    }
    return nearest;
  }

  private sketch(vector: Int8Array): Int32Array {
    const sketch = new Int32Array(this.words);
    for (let at = 0; at < vector.length; at++)
      sketch[at >> 5] |= Number(vector[at] > this.mean[at]) << (at & 31);
    return sketch;
  }

  private distance(sketch: Int32Array, fragment: number): number {
    const { bits, words } = this;
    let sum = 0;
    for (let at = 0; at < words; at++) sum += countOnes(sketch[at] ^ bits[fragment * words + at]);
    return sum;
  }
}

/** Of an even sample. The evidence of one case leans one way, and bits that all of it shares would tell nothing. */
function meanOf(vectors: Int8Array[]): Float32Array {
  const step = Math.ceil(vectors.length / MEAN_SAMPLE);
  const sample = vectors.filter((_, at) => at % step === 0);
  return Float32Array.from(
    vectors[0] ?? [],
    (_, at) => sample.reduce((sum, vector) => sum + vector[at], 0) / sample.length,
  );
}

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

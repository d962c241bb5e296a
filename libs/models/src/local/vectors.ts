import type { Steps } from '@trails/graph';
import { Sketches } from './sketches';

/** Unit vectors are kept as bytes. No part of one comes near 0.5, so this scale loses about 0.001 of a cosine. */
const VECTOR_SCALE = 256;
/** However large the case, a search compares about this many whole vectors. */
const SHORTLIST = 2048;

export function toBytes(vector: Float32Array): Int8Array {
  return Int8Array.from(vector, (part) => Math.max(-127, Math.min(127, Math.round(part * VECTOR_SCALE))));
}

export function cosine(one: Int8Array, other: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum / (VECTOR_SCALE * VECTOR_SCALE);
}

/** The vector of each fragment of one graph. */
export class VectorIndex {
  private constructor(
    readonly vectors: Int8Array[],
    private readonly sketches: Sketches,
  ) {}

  static *of(vectors: Int8Array[]): Steps<VectorIndex> {
    return new VectorIndex(vectors, yield* Sketches.of(vectors));
  }

  /** Of the fragments that `accepts` lets through. It is exact where they are no more than the shortlist. */
  nearest(target: Int8Array, limit: number, accepts: (fragment: number) => boolean): number[] {
    return this.nearestAmong(this.sketches.shortlist(target, SHORTLIST, accepts), target, limit);
  }

  /** Nearest first. */
  nearestAmong(fragments: Iterable<number>, target: Int8Array, limit: number): number[] {
    return Array.from(fragments, (fragment) => ({
      fragment,
      closeness: cosine(target, this.vectors[fragment]),
    }))
      .sort((left, right) => right.closeness - left.closeness || left.fragment - right.fragment)
      .slice(0, limit)
      .map(({ fragment }) => fragment);
  }
}

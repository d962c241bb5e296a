/** Unit vectors are kept as bytes. No part of one comes near 0.5, so this scale loses about 0.001 of a cosine. */
const VECTOR_SCALE = 256;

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
  constructor(readonly vectors: Int8Array[]) {}

  /** The nearest fragments, nearest first. It compares with every fragment that `accepts` lets through. */
  nearest(target: Int8Array, limit: number, accepts?: (fragment: number) => boolean): number[] {
    const best: { fragment: number; closeness: number }[] = [];
    this.vectors.forEach((vector, fragment) => {
      const closeness = cosine(target, vector);
      if (best.length === limit && closeness <= best[limit - 1].closeness) return;
      if (accepts && !accepts(fragment)) return;
      best.splice(best.findLastIndex((other) => other.closeness >= closeness) + 1, 0, {
        fragment,
        closeness,
      });
      best.length = Math.min(best.length, limit);
    });
    return best.map(({ fragment }) => fragment);
  }
}

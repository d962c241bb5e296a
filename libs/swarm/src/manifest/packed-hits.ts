const RADIX = 36;

/** Fragments' numbers, as the lengths of the stretches that are out and in by turns. */
export function packHits(hits: readonly number[]): string {
  const lengths: number[] = [];
  let end = 0;
  for (const hit of Int32Array.from(hits).sort()) {
    if (hit === end && end > 0) lengths[lengths.length - 1]++;
    else lengths.push(hit - end, 1);
    end = hit + 1;
  }
  return lengths.map((length) => length.toString(RADIX)).join('.');
}

export function hitTest(packed: string): (fragment: number) => boolean {
  let end = 0;
  const ends = packed.split('.').map((length) => (end += Number.parseInt(length, RADIX)));
  return (fragment) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] <= fragment) low = middle + 1;
      else high = middle;
    }
    return low % 2 === 1;
  };
}

/** How many letters may differ in a word of this length before it is another word. */
export function usualEdits(length: number): number {
  return length < 3 ? 0 : length < 6 ? 1 : 2;
}

/** Letters added, dropped, changed or swapped. Anything above `most` counts as `most + 1`, and is cheap to find. */
export function editDistance(left: string, right: string, most: number): number {
  if (Math.abs(left.length - right.length) > most) return most + 1;
  const from = (one: number, other: number, allowed: number): number => {
    while (one < left.length && left[one] === right[other]) [one, other] = [one + 1, other + 1];
    if (one === left.length || other === right.length)
      return Math.min(allowed + 1, left.length - one + right.length - other);
    if (allowed === 0) return 1;
    const isSwap = left[one] === right[other + 1] && left[one + 1] === right[other];
    const rests = [from(one + 1, other + 1, allowed - 1), from(one + 1, other, allowed - 1)];
    rests.push(from(one, other + 1, allowed - 1), isSwap ? from(one + 2, other + 2, allowed - 1) : allowed);
    return 1 + Math.min(...rests);
  };
  return from(0, 0, most);
}

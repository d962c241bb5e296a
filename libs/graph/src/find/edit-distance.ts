/** How many letters may differ in a word of this length before it is another word. */
export function usualEdits(length: number): number {
  return length < 3 ? 0 : length < 6 ? 1 : 2;
}

/** Letters added, dropped, changed or swapped. Anything above `most` counts as `most + 1`, and is cheap to find. */
export function editDistance(left: string, right: string, most: number): number {
  return Math.abs(left.length - right.length) > most ? most + 1 : editsFrom(left, 0, right, 0, most);
}

function editsFrom(left: string, one: number, right: string, other: number, most: number): number {
  for (; one < left.length && other < right.length && left.charCodeAt(one) === right.charCodeAt(other); one++)
    other++;
  const surplus = Math.abs(left.length - one - (right.length - other));
  if (one === left.length || other === right.length || surplus > most) return Math.min(most + 1, surplus);
  if (most === 0) return 1;
  const isSwap = left[one] === right[other + 1] && left[one + 1] === right[other];
  const rest = Math.min(
    editsFrom(left, one + 1, right, other + 1, most - 1),
    editsFrom(left, one + 1, right, other, most - 1),
    editsFrom(left, one, right, other + 1, most - 1),
    isSwap ? editsFrom(left, one + 2, right, other + 2, most - 1) : most,
  );
  return 1 + rest;
}

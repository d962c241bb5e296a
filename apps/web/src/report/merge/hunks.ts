import { diffArrays } from 'diff';

/** Beyond this many differences a stretch counts as rewritten, so that comparing stays quick. */
const MOST_EDITS = 1500;

/** Items `from` to `to` of the old list became items `newFrom` to `newTo` of the new. */
export interface Hunk {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

export function hunksBetween(old: string[], next: string[]): Hunk[] {
  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) head += 1;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  const whole = { from: head, to: old.length - tail, newFrom: head, newTo: next.length - tail };
  const changes = diffArrays(old.slice(head, whole.to), next.slice(head, whole.newTo), {
    maxEditLength: MOST_EDITS,
  });
  if (!changes) return [whole];
  const hunks: Hunk[] = [];
  let [at, newAt] = [head, head];
  for (const { added, removed, count } of changes) {
    const [from, newFrom] = [at, newAt];
    if (!added) at += count;
    if (!removed) newAt += count;
    if (!added && !removed) continue;
    const last = hunks.at(-1);
    if (last?.to === from && last.newTo === newFrom) Object.assign(last, { to: at, newTo: newAt });
    else hunks.push({ from, to: at, newFrom, newTo: newAt });
  }
  return hunks;
}

export interface Sides {
  base: string[];
  mine: string[];
  theirs: string[];
}

type Side = 'mine' | 'theirs';
type Overlap = { from: number; to: number; hunks: (Hunk & { side: Side })[] };

function overlapsOf(sides: Sides): Overlap[] {
  const hunks = (['theirs', 'mine'] as const)
    .flatMap((side) => hunksBetween(sides.base, sides[side]).map((hunk) => ({ ...hunk, side })))
    .sort((left, right) => left.from - right.from || left.to - right.to);
  const overlaps: Overlap[] = [];
  for (const hunk of hunks) {
    const last = overlaps.at(-1);
    // Two insertions at one place overlap too, though neither covers anything.
    if (last && (hunk.from < last.to || hunk.to === last.from)) {
      last.to = Math.max(last.to, hunk.to);
      last.hunks.push(hunk);
    } else overlaps.push({ from: hunk.from, to: hunk.to, hunks: [hunk] });
  }
  return overlaps;
}

/** Makes both sides' changes to a list. Where they changed one stretch differently, `settle` says what stands there. */
export function mergeLists(sides: Sides, settle: (stretch: Sides) => string[]): string[] {
  const merged: string[][] = [];
  let at = 0;
  for (const { from, to, hunks } of overlapsOf(sides)) {
    const [mine, theirs] = (['mine', 'theirs'] as const).map((side) => {
      const own = hunks.filter((hunk) => hunk.side === side);
      const [first, last] = [own.at(0), own.at(-1)];
      return (
        first && last && sides[side].slice(first.newFrom - (first.from - from), last.newTo + (to - last.to))
      );
    });
    const differ = mine && theirs && mine.join('\n') !== theirs.join('\n');
    merged.push(
      sides.base.slice(at, from),
      differ ? settle({ base: sides.base.slice(from, to), mine, theirs }) : (mine ?? theirs ?? []),
    );
    at = to;
  }
  return [...merged, sides.base.slice(at)].flat();
}

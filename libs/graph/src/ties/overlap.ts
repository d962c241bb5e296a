import type { Entity } from '../entities/entities';

export type Pair = [Entity, Entity];

/** The fragments that have both of two entities. */
export interface Overlap {
  one: Entity;
  other: Entity;
  shared: number[];
  /** How closely they may be tied, by how few others those fragments name. */
  guess: number;
}

const MOST_PAIRS_READ = 400;
/** A list that is so many times as long as the other is searched, and not walked. */
const LOPSIDED = 12;

/** The pairs most worth reading: every entity's likeliest, then every entity's second, and so on. */
export function likeliest(overlaps: Overlap[], focus: readonly Entity[]): Overlap[] {
  const counts = new Map<Entity, number>();
  const rankFor = (entity: Entity): number => counts.set(entity, (counts.get(entity) ?? 0) + 1).get(entity)!;
  return overlaps
    .filter(({ shared }) => shared.length > 0)
    .sort((left, right) => right.guess - left.guess)
    .map((overlap) => {
      const { one, other } = overlap;
      const rank = Math.min(rankFor(one), rankFor(other));
      return { overlap, rank: focus.includes(one) || focus.includes(other) ? Math.min(rank, 1.5) : rank };
    })
    .sort((left, right) => left.rank - right.rank)
    .slice(0, MOST_PAIRS_READ)
    .map(({ overlap }) => overlap);
}

/** Both are in ascending order. */
export function intersect(short: Int32Array, long: Int32Array): number[] {
  if (short.length > long.length) return intersect(long, short);
  const isLopsided = long.length > LOPSIDED * short.length;
  const both: number[] = [];
  for (let at = 0, low = 0; at < short.length; at++) {
    const wanted = short[at];
    for (let high = long.length; isLopsided && low < high;) {
      const middle = (low + high) >> 1;
      if (long[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    while (low < long.length && long[low] < wanted) low++;
    if (low === long.length) break;
    if (long[low] === wanted) both.push(wanted);
  }
  return both;
}

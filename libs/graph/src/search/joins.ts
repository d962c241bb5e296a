import { NO_NAME } from '../names/name-dictionary';
import type { Tally } from '../tally';

/** What one search found: each fragment's score, and one bit for each of the heaviest probes that it holds. */
export interface Found {
  scores: Tally;
  masks: Int32Array;
  weights: number[];
}

interface Join {
  halves: [number, number];
  worth: number;
}

/** Each half of a join must bring at least one tenth of the question by itself. */
const MIN_CONTRIBUTION_DIVISOR = 10;
const MAX_FRAGMENTS_PER_FAMILY = 12;

/**
 * Finds subjects that match a question only when two documents are read together, as when one says that
 * a man is in a gang and another that he is on the staff. Neither half is among the best matches.
 * Returns both halves of each of the best joins, one for each value of `families`: a name or a surname.
 */
export function findJoins(
  found: Found,
  families: Int32Array,
  segmentOf: Int32Array,
  limit: number,
): [number, number][] {
  const { scores, masks } = found;
  const groups = new Map<number, number[]>();
  for (let at = 0; at < scores.size; at++) {
    const fragment = scores.keys[at];
    if (families[fragment] === NO_NAME) continue;
    const group = groups.get(families[fragment]);
    if (!group) groups.set(families[fragment], [fragment]);
    else if (
      group.length < MAX_FRAGMENTS_PER_FAMILY &&
      group.every((other) => masks[other] !== masks[fragment])
    ) {
      group.push(fragment);
    }
  }
  return [...groups.values()]
    .flatMap((group) => bestJoin(found, group, segmentOf) ?? [])
    .sort((left, right) => right.worth - left.worth)
    .slice(0, limit)
    .map(({ halves }) => halves);
}

function bestJoin(found: Found, group: number[], segmentOf: Int32Array): Join | undefined {
  let best: Join | undefined;
  for (let later = 1; later < group.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const [one, other] = [group[earlier], group[later]];
      const worth = segmentOf[one] === segmentOf[other] ? 0 : lesserContribution(found, one, other);
      if (worth > (best?.worth ?? 0)) best = { halves: [one, other], worth };
    }
  }
  return best;
}

function lesserContribution({ masks, weights }: Found, one: number, other: number): number {
  let [onlyOne, onlyOther, total] = [0, 0, 0];
  for (let bit = 0; bit < weights.length; bit++) {
    const difference = ((masks[one] >> bit) & 1) - ((masks[other] >> bit) & 1);
    if (difference > 0) onlyOne += weights[bit];
    if (difference < 0) onlyOther += weights[bit];
    total += weights[bit];
  }
  const lesser = Math.min(onlyOne, onlyOther);
  return lesser * MIN_CONTRIBUTION_DIVISOR >= total ? lesser : 0;
}

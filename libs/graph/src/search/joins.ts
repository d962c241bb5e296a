import { NO_NAME } from '../names/name-dictionary';
import type { Tally } from '../tally';

/** What one search found: each fragment's score, and one bit for each of the heaviest probes that it holds. */
export interface Found {
  scores: Tally;
  masks: Int32Array;
  weights: number[];
  bestScore: number;
  /** Scratch, by name: the first of its fragments that was met, plus one. */
  firsts: Tally;
}

interface Join {
  halves: [number, number];
  worth: number;
}

/** Each half of a join must bring at least one tenth of the question by itself. */
const MIN_CONTRIBUTION_DIVISOR = 10;
/** And a fifth of the best match's score, which most fragments that hold one common cue do not. */
const MIN_SCORE_DIVISOR = 5;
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
  return groupsOf(found, families)
    .flatMap((group) => bestJoin(found, group, segmentOf) ?? [])
    .sort((left, right) => right.worth - left.worth)
    .slice(0, limit)
    .map(({ halves }) => halves);
}

/** The families whose fragments do not all hold the same cues, with one fragment for each set of cues. */
function groupsOf({ scores, masks, firsts, bestScore }: Found, families: Int32Array): number[][] {
  const least = bestScore / MIN_SCORE_DIVISOR;
  const groups = new Map<number, number[]>();
  for (let at = 0; at < scores.size; at++) {
    const fragment = scores.keys[at];
    if (scores.amounts[fragment] < least) continue;
    const family = families[fragment];
    if (family === NO_NAME) continue;
    const first = firsts.amounts[family] - 1;
    if (first < 0) firsts.add(family, fragment + 1);
    else if (masks[first] !== masks[fragment]) {
      const group = groups.get(family);
      if (!group) groups.set(family, [first, fragment]);
      else if (
        group.length < MAX_FRAGMENTS_PER_FAMILY &&
        group.every((other) => masks[other] !== masks[fragment])
      )
        group.push(fragment);
    }
  }
  firsts.clear();
  return [...groups.values()];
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

import { ONE, ratio, WEIGHT_BITS } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';

const MATCHES_COMPARED = 10;
/** A word counts in full once this many other matches use it. */
const ENOUGH_MATCHES = 3;
/** In bits of rarity. It keeps a fragment of a few words from agreeing in full by chance. */
const DAMPING = 30 * ONE;

/**
 * The passages that bear on a question share words that it does not give, and a chance match shares none.
 * Returns how much of a fragment's other words, by rarity, the best matches use too.
 */
export function sharedWording({
  matches,
  question,
  graph: { terms },
}: Terrain): (fragment: number) => number {
  const { starts, ends, cells } = terms.byFragment;
  const { places } = question.search.space;
  const best = matches.slice(0, MATCHES_COMPARED);
  const users = new Map<number, number>();
  for (const match of best) {
    for (let at = starts[match]; at < ends[match]; at++) {
      const term = cells[at] >> WEIGHT_BITS;
      users.set(term, (users.get(term) ?? 0) + 1);
    }
  }
  return (fragment) => {
    const itself = Number(best.includes(fragment));
    let [shared, all] = [0, 0];
    for (let at = starts[fragment]; at < ends[fragment]; at++) {
      const term = cells[at] >> WEIGHT_BITS;
      if (places[term] !== 0) continue;
      const rarity = terms.rarity(term);
      all += rarity;
      shared += rarity * Math.min(ENOUGH_MATCHES, (users.get(term) ?? 0) - itself);
    }
    return ratio(shared, ENOUGH_MATCHES * all + DAMPING);
  };
}

import { fragmentIdOf, segmentFragments, type Segment } from './segment';
import { hashSegment, withHash } from './segment-bytes';

/**
 * Counts on, as for a repeated locator, past the ids that stand for other text in an earlier reading of the
 * document. So no id in a ledger or a stored run ever changes its meaning.
 */
export function avoidIds(segment: Segment, isTaken: (id: string, position: number) => boolean): Segment {
  const fragments = segmentFragments(segment);
  const used = new Set(fragments.map(({ id }) => id));
  const changed = { ...segment, repeats: segment.repeats.slice() };
  fragments.forEach(({ id: own, locator }, position) => {
    let id = own;
    while (isTaken(id, position) || (id !== own && used.has(id))) {
      changed.repeats[position]++;
      id = fragmentIdOf(changed, position, locator);
    }
    used.add(id);
  });
  return withHash(changed, hashSegment(changed));
}

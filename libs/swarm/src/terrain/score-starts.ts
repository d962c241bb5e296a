import { ONE, ratio, times } from '@trails/graph';
import { Chain } from './chain';
import { withHolds, type Holds } from './question';
import type { Place, Terrain } from './terrain';

/** The one-step chains that a run can begin with. */
export function startChains(terrain: Terrain): Chain[] {
  let heldByBetterStarts = terrain.question.noHolds;
  return terrain.starts.map((place) => {
    const start = new Chain(null, null, place);
    start.coverage = place.relevance;
    start.anchor = anchor(terrain, place, heldByBetterStarts);
    start.model = place.model;
    heldByBetterStarts = withHolds(heldByBetterStarts, place.hits);
    return start.total();
  });
}

/**
 * A question often has several parts, and the best match for a small part is a poor match for the whole.
 * So a start is lifted toward the best match if it is about something that the question names, or if it
 * holds cues that no better start holds.
 */
function anchor(
  { question, parameters }: Terrain,
  { hits, relevance }: Place,
  heldByBetterStarts: Holds,
): number {
  const about = question.aboutness(hits);
  const novelty = ratio(question.newCoverage(hits, heldByBetterStarts, 0), relevance);
  const lift =
    times(about, parameters.aboutLift) +
    times(novelty, parameters.noveltyLift) +
    times(times(about, novelty), parameters.aboutNoveltyLift);
  return times(Math.max(0, ONE - relevance), Math.min(ONE, lift)) + times(about, parameters.aboutBonus);
}

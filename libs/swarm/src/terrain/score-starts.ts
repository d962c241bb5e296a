import { ONE, ratio, times } from '@trails/graph';
import { Chain } from './chain';
import type { Holds } from './question';
import type { Terrain } from './terrain';

/** The one-step chains that a run can begin with. */
export function startChains(terrain: Terrain): Chain[] {
  const { starts, question, parameters } = terrain;
  const densities = starts.map(({ matchedIn }) => question.densestStretch(matchedIn));
  const asksNumber = terrain.manifest.cues.some(({ counted }) => counted);
  const densest = Math.max(...densities);
  let heldByBetterStarts = question.noHolds;
  return starts.map((place, at) => {
    const start = new Chain(null, null, place);
    start.coverage = place.relevance;
    start.context = times(ratio(densities[at] - densest, densest), parameters.scatterCost);
    start.anchor = anchor(terrain, start, heldByBetterStarts);
    if (question.lacksNames(place.hits)) start.context -= parameters.namelessCost;
    if (asksNumber && question.givesNumber(place.fragment))
      start.context += times(place.relevance, parameters.numberBonus);
    start.model = place.model;
    heldByBetterStarts = question.withHolds(heldByBetterStarts, place.hits);
    return start.total();
  });
}

/**
 * A question often has several parts, and the best match for a small part is a poor match for the whole.
 * So a start is lifted toward the best match if it is about something that the question names, if it
 * holds cues that no better start holds, if it is the best from a source that the question names, or if it is half of a join.
 */
function anchor(
  { question, parameters, partners, starts }: Terrain,
  { place, context }: Chain,
  heldByBetterStarts: Holds,
): number {
  const { hits, relevance } = place;
  const about = question.aboutness(hits);
  const novelty = ratio(question.newCoverage(hits, heldByBetterStarts, 0), relevance);
  const source = question.sourceCue(hits);
  const isFirstOfNamedSource =
    source >= 0 && starts.find((each) => question.sourceCue(each.hits) === source) === place;
  const lift =
    times(about, parameters.aboutLift) +
    times(novelty, parameters.noveltyLift) +
    times(times(about, novelty), parameters.aboutNoveltyLift) +
    (isFirstOfNamedSource ? parameters.sourceLift : 0) +
    (partners.has(place) ? parameters.joinLift : 0);
  return (
    times(Math.max(0, ONE - relevance - context), Math.min(ONE, lift)) + times(about, parameters.aboutBonus)
  );
}

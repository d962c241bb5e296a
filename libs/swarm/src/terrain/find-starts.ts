import { ONE, times } from '@trails/graph';
import { ownWorth, type Place } from './place';
import type { Terrain } from './terrain';

const SHORTLIST_PER_START = 2;
const ALIKE_SHARE = 9700;
const MIN_JOIN_SHARE = 1500;
const MIN_JOIN_RELEVANCE = 7000;

/** The best matches and the halves of joins, best first. It sets the scale of relevance, and notes the joins. */
export function findStarts(terrain: Terrain): Place[] {
  const { graph, question, guidance, parameters } = terrain;
  const limits = {
    best: parameters.starts * SHORTLIST_PER_START,
    joins: parameters.joins,
    unreliability: parameters.unreliability,
  };
  const { best, joined } = graph.matcher.shortlist(question.probes, limits, terrain.admission);
  // The commons steers a search; it cannot make a question that matches nothing look answered.
  if (best.length === 0 && guidance.judgedRelevance.size === 0) return [];
  const hits = best.map((fragment) => question.hitsIn(fragment));
  question.scaleToBestOf(hits);
  const places = new Set(best.map((fragment, at) => terrain.survey(fragment, hits[at])));
  for (const fragment of guidance.recommended())
    if (terrain.allows(fragment)) places.add(terrain.place(fragment));
  const matches = bestVoices(
    terrain,
    [...places].sort((left, right) => left.fragment - right.fragment),
  );
  for (const [one, other] of joined) {
    considerJoin(terrain, halfOfJoin(terrain, one, matches), halfOfJoin(terrain, other, matches), matches);
  }
  return byMerit(terrain, new Set([...matches.values(), ...terrain.partners.keys()]));
}

/** The best matches by fragment, each voice once. */
function bestVoices(terrain: Terrain, places: Place[]): Map<number, Place> {
  const ranked = byMerit(terrain, places);
  const bestRow = ranked.findIndex((place) => terrain.isRow(place));
  if (bestRow >= 0) ranked.splice(bestRow, 0, firstOfThread(terrain, ranked.slice(bestRow)));
  const matches = new Map<number, Place>();
  for (const place of ranked) {
    if (matches.size === terrain.parameters.starts) break;
    if (matches.has(place.fragment)) continue;
    const telling = firstTelling(terrain, place, matches);
    matches.set(telling.fragment, telling);
  }
  return matches;
}

function byMerit({ question, parameters }: Terrain, places: Iterable<Place>): Place[] {
  const meritOf = (place: Place): number =>
    ownWorth(place) + times(question.aboutness(place.hits), parameters.aboutLift);
  return Array.from(places, (place) => ({ place, merit: meritOf(place) }))
    .sort((left, right) => right.merit - left.merit)
    .map(({ place }) => place);
}

/**
 * Copies are one voice, so the run starts from their original. The copy keeps its place if the match is
 * in what it added, or if its source, an analyst or a model makes it the better of the two.
 */
function firstTelling(terrain: Terrain, copy: Place, chosen: Map<number, Place>): Place {
  const { graph, question, parameters } = terrain;
  const fragment = graph.copies.originalOfProse(copy.fragment);
  if (fragment === copy.fragment || !terrain.allows(fragment)) return copy;
  const original = terrain.place(fragment);
  if (coverageBeyond(terrain, copy, original) > times(copy.relevance, parameters.originalSlack)) return copy;
  if (question.namesSource(copy.hits) && !question.namesSource(original.hits)) return copy;
  if (ownWorth({ ...original, relevance: copy.relevance }) < ownWorth(copy)) return copy;
  const isStart = chosen.has(fragment) || terrain.partners.has(original);
  return isStart ? original : terrain.survey(fragment, original.hits, copy);
}

/** Replies repeat a mail's subject, and one that is a word shorter must not come before the mail itself. */
function firstOfThread(terrain: Terrain, ranked: Place[]): Place {
  const { fragments } = terrain.graph;
  const [best] = ranked;
  const dateOf = ({ fragment }: Place): string => fragments.sortableDate(fragment);
  const isAlike = (place: Place): boolean =>
    fragments.segmentOf[place.fragment] === fragments.segmentOf[best.fragment] &&
    ownWorth(place) >= times(ownWorth(best), ALIKE_SHARE) &&
    coverageBeyond(terrain, best, place) === 0;
  const first = ranked.reduce((earliest, place) =>
    isAlike(place) && dateOf(place) < dateOf(earliest) ? place : earliest,
  );
  // It leads by the least margin, so that no tie is broken against it.
  return first === best
    ? best
    : terrain.survey(first.fragment, first.hits, { ...best, relevance: best.relevance + 1 });
}

function halfOfJoin(terrain: Terrain, fragment: number, matches: Map<number, Place>): Place {
  const { copies, names } = terrain.graph;
  const hasSameSubject = names.families[copies.originalOfProse(fragment)] === names.families[fragment];
  return hasSameSubject ? firstTelling(terrain, terrain.place(fragment), matches) : terrain.place(fragment);
}

/** The shortlist reads only the head of each posting list, so a join is checked against the full fragments. */
function considerJoin(terrain: Terrain, one: Place, other: Place, matches: Map<number, Place>): void {
  const { partners, graph, manifest } = terrain;
  const { segmentOf } = graph.fragments;
  if (partners.has(one) || partners.has(other) || segmentOf[one.fragment] === segmentOf[other.fragment])
    return;
  const [byOne, byOther] = [coverageBeyond(terrain, one, other), coverageBeyond(terrain, other, one)];
  const together = Math.max(one.relevance + byOther, other.relevance + byOne);
  if (Math.min(byOne, byOther) < MIN_JOIN_SHARE || together < MIN_JOIN_RELEVANCE) return;

  // Two passages on a well-known person hold almost any words between them. So they must do better than any
  // one passage, unless the question asks for a connection or one half is the person's row in a table.
  const holdsBoth = (match: Place): boolean =>
    [one, other].every((half) => coverageBeyond(terrain, half, match) === 0);
  const isWanted =
    terrain.isRow(one) || terrain.isRow(other) || manifest.cues.some(({ connecting }) => connecting);
  if (isWanted || (together >= ONE && ![...matches.values()].some(holdsBoth)))
    partners.set(one, other).set(other, one);
}

function coverageBeyond({ question }: Terrain, place: Place, other: Place): number {
  return question.newCoverage(place.hits, question.withHolds(question.noHolds, other.hits), 0);
}

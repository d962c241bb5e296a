import { times } from '@trails/graph';
import { ownWorth, type Place } from './place';
import type { Terrain } from './terrain';

const SHORTLIST_PER_START = 2;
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
  const matches = new Map<number, Place>();
  for (const place of byMerit(terrain, places)) {
    if (matches.size === parameters.starts) break;
    if (matches.has(place.fragment)) continue;
    const telling = firstTelling(terrain, place, matches);
    matches.set(telling.fragment, telling);
  }
  for (const halves of joined) {
    const [one, other] = halves.map((fragment) => {
      const original = graph.copies.originalOfProse(fragment);
      const isAlike =
        terrain.allows(original) && graph.names.families[original] === graph.names.families[fragment];
      return isAlike ? firstTelling(terrain, terrain.place(fragment), matches) : terrain.place(fragment);
    });
    if (!isSaidInOnePlace(terrain, [one, other], matches)) considerJoin(terrain, one, other);
  }
  return byMerit(terrain, new Set([...matches.values(), ...terrain.partners.keys()]));
}

function byMerit({ question, parameters }: Terrain, places: Set<Place>): Place[] {
  const meritOf = (place: Place): number =>
    ownWorth(place) + times(question.aboutness(place.hits), parameters.aboutLift);
  return Array.from(places, (place) => ({ place, merit: meritOf(place) }))
    .sort((left, right) => right.merit - left.merit || left.place.fragment - right.place.fragment)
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
  return chosen.get(fragment) ?? terrain.survey(fragment, original.hits, copy);
}

/**
 * Two passages on a well-known person will hold almost any words between them. Where one passage has them
 * all, the join counts only if the question asks for a connection, or one half is the person's row in a table.
 */
function isSaidInOnePlace(terrain: Terrain, halves: Place[], matches: Map<number, Place>): boolean {
  const isRow = ({ fragment }: Place): boolean =>
    terrain.graph.fragments.passage(fragment).locator.row !== undefined;
  if (terrain.manifest.cues.some(({ connecting }) => connecting) || halves.some(isRow)) return false;
  return [...matches.values()].some((match) =>
    halves.every((half) => coverageBeyond(terrain, half, match) === 0),
  );
}

/** The shortlist reads only the head of each posting list, so a join is checked against the full fragments. */
function considerJoin(terrain: Terrain, one: Place, other: Place): void {
  const { partners } = terrain;
  if (partners.has(one) || partners.has(other)) return;
  const [byOne, byOther] = [coverageBeyond(terrain, one, other), coverageBeyond(terrain, other, one)];
  const together = Math.max(one.relevance + byOther, other.relevance + byOne);
  if (Math.min(byOne, byOther) >= MIN_JOIN_SHARE && together >= MIN_JOIN_RELEVANCE)
    partners.set(one, other).set(other, one);
}

function coverageBeyond({ question }: Terrain, place: Place, other: Place): number {
  return question.newCoverage(place.hits, question.withHolds(question.noHolds, other.hits), 0);
}

import type { Contrary } from '@trails/contracts';
import { compareText, CONTRADICTS } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';
import type { Ranked } from './ranking';

/** How far down the ranking a superseded statement is pointed out. */
const RANKS_CHECKED = 10;
export const EARLIER_LISTED = 5;

/** Whatever disputes the hypothesis or a step of a corridor, whether or not an agent went there. */
export function findContrary(terrain: Terrain, steps: Set<number>, ranking: Ranked[]): Contrary[] {
  const leading = ranking.slice(0, RANKS_CHECKED).map(({ fragment }) => fragment);
  return [
    ...judgedContrary(terrain),
    ...[...steps].flatMap((fragment) => declaredContrary(terrain, fragment)),
    ...supersededStatements(terrain, new Set([...steps, ...leading])),
  ];
}

function judgedContrary(terrain: Terrain): Contrary[] {
  const reason = 'a model judged that it contradicts the hypothesis';
  return [...terrain.guidance.stances]
    .filter(([fragment, stance]) => stance === 'contradicts' && terrain.allows(fragment))
    .map(([fragment]) => ({
      fragmentId: terrain.graph.fragments.id(fragment),
      against: null,
      kind: 'contradicts',
      reason,
    }));
}

function declaredContrary(terrain: Terrain, fragment: number): Contrary[] {
  return terrain.graph
    .edges(fragment)
    .filter((edge) => edge.type === CONTRADICTS && terrain.allows(edge.to))
    .map((edge) => {
      const { from, to, reason } = terrain.graph.describe(fragment, edge);
      return { fragmentId: to, against: from, kind: 'contradicts', reason };
    });
}

/** The walk prefers the later statement, so the earlier ones are looked for here, and never hidden. */
function supersededStatements(terrain: Terrain, shown: Set<number>): Contrary[] {
  const { fragments, revisions } = terrain.graph;
  const states = [...shown].filter(
    (fragment) => revisions.rivalsOf(fragment).length > 0 && !revisions.tellsEvent(fragment),
  );
  const latest = new Set(
    states.map((fragment) => (terrain.isSuperseded(fragment) ? terrain.revisionOf(fragment) : fragment)),
  );
  return [...latest].flatMap((later) => {
    const earlier = earlierWords(terrain, later).filter(
      (fragment, rank) => rank < EARLIER_LISTED || shown.has(fragment),
    );
    return earlier.map((fragment) => ({
      fragmentId: fragments.id(fragment),
      against: fragments.id(later),
      kind: 'possibly-superseded' as const,
      reason: 'a later statement says the same with another value',
    }));
  });
}

/** The statements that this one supersedes, newest first. */
export function earlierWords(terrain: Terrain, later: number): number[] {
  const { fragments, revisions } = terrain.graph;
  return revisions
    .rivalsOf(later)
    .filter((rival) => terrain.allows(rival) && fragments.isLater(later, rival))
    .sort(
      (left, right) =>
        compareText(fragments.sortableDate(right), fragments.sortableDate(left)) || right - left,
    );
}

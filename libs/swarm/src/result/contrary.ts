import type { Contrary } from '@trails/contracts';
import { CONTRADICTS, NOT_REVISED } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';
import type { Ranked } from './ranking';

/** How far down the ranking a superseded statement is pointed out. */
const RANKS_CHECKED = 10;
const CONFLICTS_PER_STEP = 3;

/** Whatever disputes the hypothesis or a step of a corridor, whether or not an agent went there. */
export function findContrary(terrain: Terrain, steps: Set<number>, ranking: Ranked[]): Contrary[] {
  const leading = ranking.slice(0, RANKS_CHECKED).map(({ fragment }) => fragment);
  return [
    ...judgedContrary(terrain),
    ...[...steps].flatMap((fragment) => declaredContrary(terrain, fragment)),
    ...supersededStatements(terrain, new Set([...steps, ...leading])),
    ...[...steps].flatMap((fragment) => possibleConflicts(terrain, fragment)),
  ];
}

function judgedContrary(terrain: Terrain): Contrary[] {
  const { stances = [], doubts = [] } = terrain.manifest.judgements ?? {};
  const against = (ids: string[], kind: Contrary['kind'], reason: string): Contrary[] =>
    ids
      .filter((id) => terrain.graph.indexOf(id) >= 0 && terrain.allows(terrain.graph.indexOf(id)))
      .map((fragmentId) => ({ fragmentId, against: null, kind, reason }));
  const contradicting = stances.filter(([, stance]) => stance === 'contradicts').map(([id]) => id);
  return [
    ...against(contradicting, 'contradicts', 'a model judged that it contradicts the hypothesis'),
    ...against(doubts, 'possible-conflict', 'a model finds that it may count against the hypothesis'),
  ];
}

function declaredContrary(terrain: Terrain, fragment: number): Contrary[] {
  return terrain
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
  const candidates = new Set([...shown].flatMap((fragment) => [fragment, ...revisions.rivalsOf(fragment)]));
  return [...candidates].flatMap((earlier) => {
    const later = terrain.allows(earlier) ? terrain.revisionOf(earlier) : NOT_REVISED;
    if (later === NOT_REVISED || !(shown.has(earlier) || shown.has(later))) return [];
    const reason = 'a later statement says the same with another value';
    return [
      {
        fragmentId: fragments.id(earlier),
        against: fragments.id(later),
        kind: 'possibly-superseded',
        reason,
      },
    ];
  });
}

/** One for each voice, from its earliest telling. What is declared or superseded is reported as that. */
function possibleConflicts(terrain: Terrain, step: number): Contrary[] {
  const { conflicts, copies, fragments, revisions } = terrain.graph;
  const byVoice = new Map<number, { fragment: number; reason: string }>();
  for (const conflict of conflicts.of(step)) {
    const { fragment } = conflict;
    const voice = copies.originalOf(fragment);
    const isSuperseded =
      revisions.rivalsOf(step).includes(fragment) &&
      (fragments.isLater(step, fragment) || fragments.isLater(fragment, step));
    const isDeclared = terrain.edges(step).some(({ to, type }) => to === fragment && type === CONTRADICTS);
    if (isSuperseded || isDeclared || !terrain.allows(fragment) || voice === copies.originalOf(step))
      continue;
    if (fragment === voice || !byVoice.has(voice)) byVoice.set(voice, conflict);
  }
  return [...byVoice.values()].slice(0, CONFLICTS_PER_STEP).map(({ fragment, reason }) => ({
    fragmentId: fragments.id(fragment),
    against: fragments.id(step),
    kind: 'possible-conflict',
    reason,
  }));
}

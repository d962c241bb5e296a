import type { Answer, Corridor, CorridorStep, EntityRef, Findings } from '@trails/contracts';
import { ONE } from '@trails/graph';
import { quotable } from '../answer/quotes';
import { stepFactors } from '../record/playback';
import { findCopies } from '../result/copies';
import { MAX_CORRIDORS, RUNNER_UP_GAP, supportOf, weakestStepOf } from '../result/corridors';
import { FULL_RANK } from '../result/ranking';
import { oddsBehind } from '../scoring/odds';
import { type Chain, compareChains, fragmentsOf, stepsOf } from '../terrain/chain';
import type { PathScorer } from './path-scorer';

/** A path is an answer, and no mere lead, if it is this short and each of its ties this strong. */
const ANSWER = { mostSteps: 2, leastStrength: 3000 };
/** So many paths may go through one entity. More would be one finding told again. */
const PATHS_PER_GO_BETWEEN = 2;

/** The result of a run between two entities: its corridors are the paths that arrived. */
export function connectionFindings(scorer: PathScorer, walked: Chain[], limit: number): Findings {
  const { terrain } = scorer;
  const arrived = walked.filter((chain) => scorer.arrives(chain)).sort(compareChains);
  const paths = pickPaths(scorer, arrived);
  const status = statusOf(scorer, paths.at(0));
  const corridors = paths.map((path, rank): Corridor => {
    const steps = stepsOf(path);
    return {
      score: path.promise / ONE,
      support: supportOf(rank, status),
      steps: steps.map((step) => describeStep(scorer, step)),
      weakestStep: weakestStepOf(steps.map((step) => scorer.crossingOf(step).tie.strength)),
    };
  });
  const ranks = new Map<number, number>();
  for (const path of arrived) {
    const score = oddsBehind(arrived[0].promise - path.promise) / FULL_RANK;
    for (const fragment of fragmentsOf(path)) if (!ranks.has(fragment)) ranks.set(fragment, score);
  }
  return {
    outcome: scorer.starts.length > 0 ? 'found' : 'no-match',
    answer: answerOf(scorer, status, corridors.at(0)?.steps ?? []),
    framings: terrain.manifest.framings,
    corridors,
    ranking: Array.from(ranks, ([fragment, score]) => ({
      fragmentId: terrain.graph.fragments.id(fragment),
      score,
    })).slice(0, limit),
    contrary: [],
    copies: findCopies(terrain, new Set(paths.flatMap(fragmentsOf))),
    unmatchedTerms: [],
  };
}

function pickPaths(scorer: PathScorer, arrived: Chain[]): Chain[] {
  const picked: Chain[] = [];
  const routes: number[][] = [];
  const uses = new Map<number, number>();
  for (const path of arrived) {
    if (picked.length === MAX_CORRIDORS || path.promise < arrived[0].promise - RUNNER_UP_GAP) break;
    const between = stepsOf(path)
      .slice(1)
      .map((step) => scorer.crossingOf(step).tie.from);
    if (between.some((entity) => uses.get(entity) === PATHS_PER_GO_BETWEEN)) continue;
    // A detour from a stronger path finds nothing new.
    if (routes.some((route) => route.every((entity) => between.includes(entity)))) continue;
    if (between.length > 0) routes.push(between);
    for (const entity of between) uses.set(entity, (uses.get(entity) ?? 0) + 1);
    picked.push(path);
  }
  return picked;
}

function statusOf(scorer: PathScorer, best?: Chain): Answer['status'] {
  if (!best) return 'not-found';
  const isFirm = stepsOf(best).every((step) => scorer.crossingOf(step).tie.strength >= ANSWER.leastStrength);
  return isFirm && best.length <= ANSWER.mostSteps ? 'answered' : 'leads';
}

function describeStep(scorer: PathScorer, step: Chain): CorridorStep {
  const { graph } = scorer.terrain;
  const { tie, passage } = scorer.crossingOf(step);
  const { fragmentId, start, end, ...how } = passage;
  const entityAt = (at: number): EntityRef => {
    const { id, label, type } = scorer.connection.entities[at];
    return { id, label, type };
  };
  return {
    fragmentId,
    link: step.previous && step.edge && graph.describe(step.previous.place.fragment, step.edge),
    score: step.score / ONE,
    factors: stepFactors(scorer, step),
    terms: [],
    stance: 'unjudged',
    tie: {
      from: entityAt(tie.from),
      to: entityAt(tie.to),
      ...how,
      strength: tie.strength / ONE,
      ...quotable(graph.fragments.passage(step.place.fragment).text, { start, end }),
    },
  };
}

function answerOf(
  { terrain: { graph } }: PathScorer,
  status: Answer['status'],
  steps: CorridorStep[],
): Answer {
  return {
    status,
    confidence: 0,
    form: 'connection',
    fragmentIds: steps.map(({ fragmentId }) => fragmentId),
    quotes: steps.map(({ fragmentId, tie }) => {
      const { start, end } = tie!;
      const { text } = graph.fragments.passage(graph.indexOf(fragmentId));
      return { text: text.slice(start, end), fragmentId, start, end };
    }),
    missing: [],
    nearest: [],
    earlier: [],
    verdict: null,
    sides: null,
    spellings: [],
  };
}

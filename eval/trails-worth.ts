import { DEFAULT_PARAMETERS, DEFAULT_TICKS, type Walk } from '@trails/swarm';
import { mean } from 'simple-statistics';
import { startWalk, type WalkName, type WalkVariant } from './methods/walks';
import { times } from './random';
import { scorerFor } from './score-set';
import { headlineMeasure, K } from './scoring/measures';
import { pairedBootstrap, type PairedDifference } from './scoring/statistics';
import { meanOverSeeds } from './scoring/summary';
import { IndexedCorpus } from './sets/indexed-corpus';
import { type QuestionSet, questionsOf } from './sets/question-set';

const RIVALS = ['trails-off', 'no-scent', 'single-agent'] as const;
const WALKS = ['swarm', ...RIVALS] as const;
const MOVES = times(DEFAULT_TICKS, (tick) => (tick + 1) * DEFAULT_PARAMETERS.agents);

/** Each set's headline measure, pooled over the questions of the multi-hop sets. */
export interface TrailsWorth {
  sets: string[];
  questionCount: number;
  moves: number[];
  curves: { label: string; means: number[] }[];
  /** The swarm less each ablation, after all the moves. */
  leads: ({ label: string } & PairedDifference)[];
  /** The swarm after half of its moves, less trails off after all of them. */
  halfwayLead: PairedDifference;
  /** The fewest moves in which the swarm reaches the last figure of trails off; null if it never does. */
  movesToMatch: number | null;
}

export async function measureTrailsWorth(
  sets: QuestionSet[],
  variants: Record<WalkName, WalkVariant>,
  seeds: string[],
): Promise<TrailsWorth> {
  /** By walk, then by question, then by number of moves. */
  const curves = new Map(WALKS.map((name) => [name, [] as number[][]]));
  for (const set of sets) {
    const measure = headlineMeasure(questionsOf(set));
    for (const haystack of set.haystacks) {
      const corpus = await IndexedCorpus.of(haystack.records);
      const score = scorerFor(haystack);
      for (const question of haystack.questions.filter((each) => score(measure, [], each) !== undefined)) {
        const scoreOf = (walk: Walk): number =>
          score(measure, corpus.passageIds(walk.ranking(), K), question)!;
        for (const [name, byQuestion] of curves) {
          const walks = seeds.map((seed) => startWalk(corpus, question.text, seed, variants[name].vary));
          byQuestion.push(meanOverSeeds(walks.map((walk) => scoreAsItGoes(walk, scoreOf))));
        }
      }
    }
  }
  const after = (name: (typeof WALKS)[number], index: number): number[] =>
    curves.get(name)!.map((curve) => curve.at(index)!);
  const toMatch = mean(after('trails-off', -1));
  return {
    sets: sets.map(({ name }) => name),
    questionCount: after('swarm', 0).length,
    moves: MOVES,
    curves: WALKS.map((name) => ({
      label: variants[name].label,
      means: MOVES.map((_, index) => mean(after(name, index))),
    })),
    leads: RIVALS.map((name) => ({
      label: variants[name].label,
      ...pairedBootstrap(after('swarm', -1), after(name, -1)),
    })),
    halfwayLead: pairedBootstrap(after('swarm', Math.floor(MOVES.length / 2) - 1), after('trails-off', -1)),
    movesToMatch: MOVES.find((_, index) => mean(after('swarm', index)) >= toMatch) ?? null,
  };
}

function scoreAsItGoes(walk: Walk, scoreOf: (walk: Walk) => number): number[] {
  return MOVES.map((moves) => {
    while (!walk.done && walk.tick * walk.manifest.parameters.agents < moves) walk.step();
    return scoreOf(walk);
  });
}

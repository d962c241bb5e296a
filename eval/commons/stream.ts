import type { CaseGraph } from '@trails/graph';
import type { FoldParameters } from '@trails/ledger';
import { Random } from '../random';
import type { Task } from './tasks';
import { ANALYSTS, ask, Team } from './team';

const QUESTIONS_PER_DAY = 25;

export interface Condition {
  label: string;
  /** Absent where nobody reviews, and no gold label touches the commons. */
  wrongMarksPercent?: number;
}

export const CONDITIONS = {
  runs: { label: 'Runs only' },
  marks: { label: 'With marks', wrongMarksPercent: 0 },
  noisyMarks: { label: 'A fifth wrong', wrongMarksPercent: 20 },
} satisfies Record<string, Condition>;
export type ConditionName = keyof typeof CONDITIONS;
export const CONDITION_NAMES = Object.keys(CONDITIONS) as ConditionName[];

/** One question's recall@5 at one place in one order. */
export interface Observation {
  questionId: string;
  /** From 0 at the stream's start to below 1. */
  place: number;
  cold: number;
  warm: Record<string, number>;
}

/** Plays the questions in a seeded order, once for each condition. Each is scored before it deposits. */
export function playStream(
  graph: CaseGraph,
  questions: Task[],
  order: string,
  conditions: Record<string, Condition> = CONDITIONS,
  parameters?: FoldParameters,
): Observation[] {
  const random = new Random(`stream ${order}`);
  const teams = Object.entries(conditions).map(([name, { wrongMarksPercent }]) => {
    return {
      name,
      wrongMarksPercent,
      team: new Team(graph, parameters),
      errors: new Random(`errors ${order}`),
    };
  });
  return random.shuffled(questions).map((question, position) => {
    const asked = ask(graph, question, order);
    const analyst = random.pick(ANALYSTS);
    const warm: Observation['warm'] = {};
    for (const { name, wrongMarksPercent, team, errors } of teams) {
      team.day = Math.floor(position / QUESTIONS_PER_DAY);
      const walk = team.walkWarm(analyst, asked);
      warm[name] = question.recallAt5(walk);
      team.deposit(analyst, asked);
      if (wrongMarksPercent !== undefined)
        team.review(analyst, asked, walk, () => errors.integer(0, 99) < wrongMarksPercent);
    }
    const cold = question.recallAt5(asked.cold);
    return { questionId: question.id, place: position / questions.length, cold, warm };
  });
}

import type { CaseGraph } from '@trails/graph';
import type { FoldParameters } from '@trails/ledger';
import { DEFAULT_TICKS } from '@trails/swarm';
import { Random, times } from '../random';
import { commonWordsOf, reword } from './reword';
import type { Stream, Task } from './tasks';
import { ANALYSTS, ask, Team } from './team';

const RUNS_PER_DAY = 200;

/** Recall@5 of each question. */
export interface Scores {
  cold: number[];
  warm: number[];
}

/** Everybody asks the same questions over and over, in new words and on new seeds. Then each is scored. */
export function afterManyRuns(
  { graph, stream, scored }: Stream,
  runCount: number,
  parameters?: FoldParameters,
): Scores {
  const [team, random] = [new Team(graph, parameters), new Random('many runs')];
  const vocabulary = commonWordsOf(stream.map(({ text }) => text));
  for (let run = 0; run < runCount; run++) {
    const question = random.pick(stream);
    team.day = Math.floor(run / RUNS_PER_DAY);
    team.deposit(
      random.pick(ANALYSTS),
      ask(graph, question, String(run), reword(question.text, vocabulary, random)),
    );
  }
  const scores: Scores = { cold: [], warm: [] };
  for (const question of scored) {
    const asked = ask(graph, question, 'scored');
    scores.cold.push(question.recallAt5(asked.cold));
    scores.warm.push(question.recallAt5(team.walkWarm(ANALYSTS[0], asked)));
  }
  return scores;
}

type InHalf = Scores & { coldInHalf: number[]; reviewed: number[] };

/** One analyst asks each question, with or without marking what it found. Another asks it in other words, with half the ticks. */
export function inHalfTheTicks(graph: CaseGraph, questions: Task[], parameters?: FoldParameters): InHalf {
  const [nobody, team, reviewers] = times(3, () => new Team(graph, parameters));
  const [first, second] = ANALYSTS;
  const [random, vocabulary] = [new Random('rewording'), commonWordsOf(questions.map(({ text }) => text))];
  for (const question of questions) {
    const asked = ask(graph, question, 'first');
    for (const each of [team, reviewers]) each.deposit(first, asked);
    reviewers.review(first, asked, asked.cold);
  }
  const half = Math.floor(DEFAULT_TICKS / 2);
  const scores: InHalf = { cold: [], warm: [], coldInHalf: [], reviewed: [] };
  for (const question of questions) {
    const asked = ask(graph, question, 'second', reword(question.text, vocabulary, random));
    const recallWith = (memory: Team): number => question.recallAt5(memory.walkWarm(second, asked, half));
    scores.cold.push(question.recallAt5(asked.cold));
    scores.coldInHalf.push(recallWith(nobody));
    scores.warm.push(recallWith(team));
    scores.reviewed.push(recallWith(reviewers));
  }
  return scores;
}

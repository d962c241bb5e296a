import type { FoldParameters } from '@trails/ledger';
import { DEFAULT_TICKS } from '@trails/swarm';
import { Random } from '../random';
import type { IndexedCorpus } from '../sets/indexed-corpus';
import type { Question } from '../sets/question-set';
import { commonWordsOf, reword } from './reword';
import { ANALYSTS, ask, recallAt5, Team } from './team';

const RUNS_PER_DAY = 200;

/** Recall@5 of each question. */
export interface Scores {
  cold: number[];
  warm: number[];
}

/** Everybody asks the same questions over and over, in new words and on new seeds. Then each is scored. */
export function afterManyRuns(
  corpus: IndexedCorpus,
  { stream, scored }: { stream: Question[]; scored: Question[] },
  runCount: number,
  parameters?: FoldParameters,
): Scores {
  const [team, random] = [new Team(corpus, parameters), new Random('many runs')];
  const vocabulary = commonWordsOf(stream.map(({ text }) => text));
  for (let run = 0; run < runCount; run++) {
    const question = random.pick(stream);
    team.day = Math.floor(run / RUNS_PER_DAY);
    team.deposit(
      random.pick(ANALYSTS),
      ask(corpus, question, String(run), reword(question.text, vocabulary, random)),
    );
  }
  const scores: Scores = { cold: [], warm: [] };
  for (const question of scored) {
    const asked = ask(corpus, question, 'scored');
    scores.cold.push(recallAt5(corpus, question, asked.cold));
    scores.warm.push(recallAt5(corpus, question, team.walkWarm(asked)));
  }
  return scores;
}

/** One analyst asks each question, and another asks it in other words, with half the ticks. */
export function inHalfTheTicks(
  corpus: IndexedCorpus,
  questions: Question[],
  parameters?: FoldParameters,
): Scores & { coldInHalf: number[] } {
  const [team, nobody, random] = [new Team(corpus, parameters), new Team(corpus), new Random('rewording')];
  const vocabulary = commonWordsOf(questions.map(({ text }) => text));
  for (const question of questions) team.deposit(ANALYSTS[0], ask(corpus, question, 'first'));
  const half = Math.floor(DEFAULT_TICKS / 2);
  const scores: Scores & { coldInHalf: number[] } = { cold: [], warm: [], coldInHalf: [] };
  for (const question of questions) {
    const asked = ask(corpus, question, 'second', reword(question.text, vocabulary, random));
    scores.cold.push(recallAt5(corpus, question, asked.cold));
    scores.coldInHalf.push(recallAt5(corpus, question, nobody.walkWarm(asked, half)));
    scores.warm.push(recallAt5(corpus, question, team.walkWarm(asked, half)));
  }
  return scores;
}

import { randomUUID } from 'node:crypto';
import type { Contribution, Deposit } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { executeRun, markContribution, runContribution, utcDay } from '@trails/ledger';
import { createManifest } from '@trails/swarm';
import { Random } from '../random';
import { commonWordsOf, reword } from './reword';

const DAYS = 365;
const MARKS_PER_RUN = 2;

export interface History {
  graph: CaseGraph;
  questions: string[];
  contributorIds: string[];
  salt: string;
  rows: number;
}

/**
 * A year in which a team rewords the same questions again and again, and marks two fragments each time.
 * So nearly every contribution stays the latest on its topic, and every question has many related ones.
 * It is for timing: each rewording takes the deposits of its question's first wording.
 */
export function* longHistory({
  graph,
  questions,
  contributorIds,
  salt,
  rows,
}: History): Generator<Contribution> {
  const [random, vocabulary] = [new Random('long history'), commonWordsOf(questions)];
  const depositsOf = new Map<string, Deposit[]>();
  for (const question of questions) {
    depositsOf.set(question, executeRun(graph, createManifest(graph, { question, seed: '1' })).deposits);
  }
  const origin = { origin: 'server', engineBuild: '', graphVersion: 1, receipts: new Uint8Array() } as const;
  for (let made = 0; made < rows;) {
    const question = random.pick(questions);
    const day = utcDay(Date.now()) - Math.floor(DAYS * (1 - made / rows));
    const stamp = { contributorId: random.pick(contributorIds), day };
    const manifest = createManifest(graph, { question: reword(question, vocabulary, random), seed: '1' });
    const deposits = depositsOf.get(question)!;
    const run = runContribution(salt, { id: randomUUID(), ...stamp, ...origin, manifest, deposits });
    yield run;
    const [hypothesisId, marked] = [randomUUID(), random.shuffled(deposits).slice(0, MARKS_PER_RUN)];
    for (const { target, id: targetId } of marked) {
      const mark = {
        hypothesisId,
        topic: run.topic,
        target,
        targetId,
        label: random.pick(['keep', 'reject'] as const),
      };
      yield markContribution({ id: randomUUID(), ...stamp, ...mark });
    }
    made += deposits.length + marked.length;
  }
}

import { Injectable } from '@nestjs/common';
import type { Hypothesis, RunRequest, StartRun } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseScope, Refusal } from '../core';
import { CaseFeed } from '../live';
import {
  findHypothesis,
  getHypothesis,
  type HypothesisFields,
  insertHypothesis,
  rewordHypothesis,
} from './hypothesis.store';

/** The hypothesis that a new run names: by its id, or as `byWords` finds it. */
export async function chooseHypothesis<Found>(
  tx: Transaction,
  caseId: string,
  { hypothesisId, question, framings }: Pick<StartRun, 'hypothesisId' | 'question' | 'framings'>,
  byWords: (fields: HypothesisFields) => Promise<Found>,
): Promise<Hypothesis | Found> {
  if (hypothesisId && !question) return getHypothesis(tx, caseId, hypothesisId);
  if (question && !hypothesisId) return byWords({ text: question, framings });
  throw new Refusal(400, 'Give either a question or a hypothesisId.');
}

/** What a run of the hypothesis asks, unless it is `given` framings. With none at all, they are derived. */
export function askedBy(
  { text, framings }: HypothesisFields,
  given?: string[],
): Pick<RunRequest, 'question' | 'framings'> {
  return { question: text, framings: given ?? (framings?.length ? framings : undefined) };
}

@Injectable()
export class HypothesesService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async create(scope: CaseScope, fields: HypothesisFields): Promise<Hypothesis> {
    return this.database.inCase(scope, (tx) => this.findOrAdd(tx, scope, fields));
  }

  /** Earlier runs keep the words that they were started with. */
  async edit(
    scope: CaseScope,
    id: string,
    { text, framings = [], revision }: HypothesisFields & { revision: number },
  ): Promise<Hypothesis> {
    return this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'hypothesis.edited', id);
      const current = await getHypothesis(tx, scope.caseId, id);
      if (current.revision !== revision) {
        throw new Refusal(
          409,
          `Someone has changed this hypothesis since you read it. It is now at revision ${current.revision}.`,
        );
      }
      return rewordHypothesis(tx, id, { text, framings });
    });
  }

  async findOrAdd(
    tx: Transaction,
    scope: CaseScope,
    { text, framings }: HypothesisFields,
  ): Promise<Hypothesis> {
    const { caseId } = scope;
    const known = await findHypothesis(tx, caseId, { text, framings });
    if (known) return known;
    const added = await insertHypothesis(tx, caseId, { text, framings });
    await this.feed.append(tx, scope, 'hypothesis.created', added.id);
    return added;
  }
}

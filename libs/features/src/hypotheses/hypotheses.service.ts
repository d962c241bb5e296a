import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  type Hypothesis,
  type HypothesisState,
  isSameWording,
  type Page,
  type PageQuery,
  type Rewording,
  type RunRequest,
  type StartRun,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseScope, Refusal, toPage } from '../core';
import { makeOnce } from '../idempotency';
import { CaseFeed } from '../live';
import {
  findHypothesis,
  getHypothesis,
  type HypothesisFields,
  insertQuestion,
  listActiveHypotheses,
  outdateEarlierWork,
  pageOfHypotheses,
  rewordHypothesis,
  updateOrder,
  updateState,
} from './hypothesis.store';

const STATE_EVENTS: Record<HypothesisState, string> = {
  question: 'hypothesis.demoted',
  active: 'hypothesis.created',
  archived: 'hypothesis.archived',
};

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

  async list(
    { workspaceId, caseId }: CaseScope,
    query: PageQuery & { state?: HypothesisState },
  ): Promise<Page<Hypothesis>> {
    const rows = await this.database.inWorkspace(workspaceId, (tx) => pageOfHypotheses(tx, caseId, query));
    return toPage(
      rows,
      query,
      ({ id }) => id,
      (row) => row,
    );
  }

  async read({ workspaceId, caseId }: CaseScope, id: string): Promise<Hypothesis> {
    return this.database.inWorkspace(workspaceId, (tx) => getHypothesis(tx, caseId, id));
  }

  async create(scope: CaseScope, fields: HypothesisFields): Promise<Hypothesis> {
    return this.database.inCase(scope, (tx) => this.propose(tx, scope, fields));
  }

  /** Earlier runs keep the words that they were started with. */
  async edit(scope: CaseScope, id: string, rewording: Rewording): Promise<Hypothesis> {
    return this.database.inCase(scope, async (tx) => {
      const [editedId] = await makeOnce(tx, scope, async () => [await this.reword(tx, scope, id, rewording)]);
      return getHypothesis(tx, scope.caseId, editedId);
    });
  }

  async setState(scope: CaseScope, id: string, state: HypothesisState): Promise<Hypothesis> {
    return this.database.inCase(scope, async (tx) => {
      const current = await getHypothesis(tx, scope.caseId, id);
      if (current.state === 'question' && state === 'active') {
        const twin = await findHypothesis(tx, scope.caseId, { text: current.text });
        if (twin?.state === 'active') throw new Refusal(409, 'A hypothesis in these words is already there.');
      }
      return this.move(tx, scope, current, state);
    });
  }

  async order(scope: CaseScope, ids: string[]): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      const activeIds = new Set((await listActiveHypotheses(tx, scope.caseId)).map(({ id }) => id));
      const stray = ids.find((id) => !activeIds.has(id));
      if (stray) throw new Refusal(409, `"${stray}" is not among this case's active hypotheses.`);
      await updateOrder(tx, scope.caseId, [...new Set([...ids, ...activeIds])]);
      await this.feed.append(tx, scope, 'hypothesis.ordered');
    });
  }

  /** What a run in these words is filed under, with the words as they were typed. New ones are a plain question. */
  async ask(tx: Transaction, { caseId }: CaseScope, fields: HypothesisFields): Promise<Hypothesis> {
    const known = await findHypothesis(tx, caseId, fields);
    return known ? { ...known, text: fields.text } : insertQuestion(tx, caseId, fields);
  }

  /** The active hypothesis in these words. It takes the framings, where any are given. */
  async propose(tx: Transaction, scope: CaseScope, fields: HypothesisFields): Promise<Hypothesis> {
    const known = await findHypothesis(tx, scope.caseId, fields);
    const isReframed = known && fields.framings && !isDeepStrictEqual(known.framings, fields.framings);
    // Two hypotheses may weigh the same words from different angles, and neither's framings may be lost.
    if (!known || (isReframed && known.state !== 'question'))
      return this.move(tx, scope, await insertQuestion(tx, scope.caseId, fields), 'active');
    return this.move(tx, scope, isReframed ? await rewordHypothesis(tx, known.id, fields) : known, 'active');
  }

  private async reword(
    tx: Transaction,
    scope: CaseScope,
    id: string,
    { revision, earlierWork, ...words }: Rewording,
  ): Promise<string> {
    const current = await getHypothesis(tx, scope.caseId, id);
    if (current.revision !== revision) {
      throw new Refusal(
        409,
        `Someone has changed this hypothesis since you read it. It is now at revision ${current.revision}.`,
      );
    }
    const fate = isSameWording(current.text, words.text) ? 'keep' : earlierWork;
    if (fate === 'archive') return this.replace(tx, scope, current, words);
    await this.feed.append(tx, scope, 'hypothesis.edited', id);
    if (fate === 'review') await outdateEarlierWork(tx, id);
    return (await rewordHypothesis(tx, id, words)).id;
  }

  /** The new words take the old ones' place in the order. */
  private async replace(
    tx: Transaction,
    scope: CaseScope,
    old: Hypothesis,
    words: HypothesisFields,
  ): Promise<string> {
    const before = await listActiveHypotheses(tx, scope.caseId);
    const successor = await this.propose(tx, scope, words);
    await this.move(tx, scope, old, 'archived');
    await updateOrder(tx, scope.caseId, [
      ...new Set(before.map(({ id }) => (id === old.id ? successor.id : id))),
    ]);
    return successor.id;
  }

  private async move(
    tx: Transaction,
    scope: CaseScope,
    current: Hypothesis,
    state: HypothesisState,
  ): Promise<Hypothesis> {
    if (current.state === state) return current;
    const isRestored = current.state === 'archived' && state === 'active';
    await this.feed.append(tx, scope, isRestored ? 'hypothesis.restored' : STATE_EVENTS[state], current.id);
    return updateState(tx, scope.caseId, current.id, state);
  }
}

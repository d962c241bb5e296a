import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Run, RunRequest, Scope, StartRun } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { mayAskConnection } from '@trails/swarm';
import { TextSearch } from '@trails/graph';
import { type CaseScope, Refusal } from '../core';
import { getCase } from '../directory';
import { findCurrentIds, readDocumentNames, readFollower, requireNoErasureSince } from '../documents';
import { askedBy, chooseHypothesis, HypothesesService } from '../hypotheses';
import { makeOnce } from '../idempotency';
import { Outbox } from '../jobs';
import { OffLoop } from '../off-loop';
import { CaseFeed } from '../live';
import { chooseScoring, copyScoreSet, inheritedScoring, SCORED_BY_KEYWORD } from '../models';
import { describeRun, type RunScope } from './describe-runs';
import { requireWalkable } from './outdated-runs';
import {
  archiveRuns,
  getRun,
  insertRun,
  type NewRun,
  OPEN_STATUSES,
  type RunChange,
  type RunRow,
  updateRun,
} from './run.store';

type NamedFragments = Pick<RunRequest, 'start' | 'suppressed'>;

/** Starts, steps, cancels and archives runs. The walking itself is a worker's job. */
@Injectable()
export class RunControlService {
  constructor(
    private readonly database: Database,
    private readonly hypotheses: HypothesesService,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async start(scope: CaseScope, choices: StartRun): Promise<Run> {
    if (choices.scope?.q) return this.startOnSearch(scope, choices);
    return this.database.inCase(scope, (tx) => this.startIn(tx, scope, choices));
  }

  /** A search may have to read the name of every file. */
  @OffLoop()
  async startOnSearch(scope: CaseScope, choices: StartRun): Promise<Run> {
    return this.database.inCase(scope, (tx) => this.startIn(tx, scope, choices));
  }

  async startIn(
    tx: Transaction,
    scope: CaseScope,
    { hypothesisId, asHypothesis, stepped, cold, scorer, waitForDocuments, ...choices }: StartRun,
  ): Promise<Run> {
    await requireNoErasureSince(tx, scope);
    const hypothesis = await chooseHypothesis(tx, scope.caseId, { ...choices, hypothesisId }, (fields) =>
      asHypothesis ? this.hypotheses.propose(tx, scope, fields) : this.hypotheses.ask(tx, scope, fields),
    );
    // No model judges a path. A typed question may yet turn out to be a plain one, so there the asker's choice holds.
    const isForPaths =
      choices.between || (!scorer && mayAskConnection({ ...choices, question: hypothesis.text }));
    const scoring = await chooseScoring(tx, isForPaths ? 'keyword' : scorer);
    const request = {
      ...choices,
      ...(await followChoices(tx, scope.caseId, choices)),
      ...(choices.scope && { scope: await nameDocuments(tx, scope.caseId, choices.scope) }),
      ...askedBy(hypothesis, choices.framings),
      seed: choices.seed ?? randomBytes(4).toString('hex'),
    };
    return this.add(tx, scope, {
      hypothesisId: hypothesis.id,
      request,
      graphVersion: waitForDocuments ? null : (await getCase(tx, scope.caseId)).graphVersion,
      targetTick: stepped ? 0 : undefined,
      cold,
      scoring,
    });
  }

  async startWhatIf(scope: RunScope, suppressed: string[], cold = false): Promise<Run> {
    return this.database.inCase(scope, async (tx) => {
      const parent = await getRun(tx, scope);
      requireWalkable(parent);
      const { id, hypothesisId, graphVersion, hash, request, scoring, status, tick } = parent;
      if (graphVersion === null || hash === null)
        throw new Refusal(409, 'This run has not started yet, so there is nothing to vary.');
      const varied = { ...request, suppressed: [...new Set([...(request.suppressed ?? []), ...suppressed])] };
      return this.add(tx, scope, {
        hypothesisId,
        graphVersion,
        request: varied,
        parentRunId: id,
        // Or its further ticks would be taken for the effect of what was varied.
        targetTick: status === 'finished' ? undefined : tick,
        cold,
        scoring: inheritedScoring(scoring ?? SCORED_BY_KEYWORD),
      });
    });
  }

  /** Advances by some ticks, or to the end where `ticks` is null. */
  async advance(scope: RunScope, ticks: number | null): Promise<Run> {
    return this.changeOpenRun(
      scope,
      ticks === null ? 'run.resumed' : 'run.stepped',
      async (tx, { targetTick }) => {
        await this.outbox.add(tx, 'run.advance', scope.caseId, scope.runId);
        return {
          status: 'queued',
          targetTick: ticks === null || targetTick === null ? null : targetTick + ticks,
        };
      },
    );
  }

  async cancel(scope: RunScope): Promise<Run> {
    return this.changeOpenRun(scope, 'run.cancelled', () => Promise.resolve({ status: 'cancelled' }));
  }

  /** Returns how many runs were archived. Their receipts stay as they are. */
  async archiveAll(scope: CaseScope): Promise<number> {
    const { caseId } = scope;
    return this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'case.reset');
      return archiveRuns(tx, caseId);
    });
  }

  private async add(tx: Transaction, scope: CaseScope, run: NewRun): Promise<Run> {
    const [runId] = await makeOnce(tx, scope, async () => [await this.insert(tx, scope, run)]);
    return describeRun(tx, await getRun(tx, { ...scope, runId }));
  }

  private async insert(tx: Transaction, scope: CaseScope, run: NewRun): Promise<string> {
    const { caseId } = scope;
    const { request, parentRunId, scoring } = run;
    await requireFragments(tx, caseId, request);
    const id = await insertRun(tx, scope, run);
    if (scoring && parentRunId) await copyScoreSet(tx, parentRunId, id);
    await this.feed.append(tx, scope, 'run.queued', id);
    await this.outbox.add(tx, scoring?.judging ? 'run.judge' : 'run.advance', caseId, id);
    return id;
  }

  private async changeOpenRun(
    scope: RunScope,
    eventType: string,
    change: (tx: Transaction, run: RunRow) => Promise<RunChange>,
  ): Promise<Run> {
    return this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, eventType, scope.runId);
      const run = await getRun(tx, scope);
      requireWalkable(run);
      if (!OPEN_STATUSES.includes(run.status))
        throw new Refusal(409, `This run is over: its status is ${run.status}.`);
      const changed = await change(tx, run);
      await updateRun(tx, scope, changed);
      return describeRun(tx, { ...run, ...changed });
    });
  }
}

/** A request may be an old run's, and name fragments of a reading that has since been replaced. */
async function followChoices(
  tx: Transaction,
  caseId: string,
  { start, suppressed }: NamedFragments,
): Promise<NamedFragments> {
  const follow = await readFollower(tx, caseId, [start ?? [], suppressed ?? []].flat());
  return { start: start && follow(start), suppressed: suppressed?.map(follow) };
}

/** Files' names are no part of a graph and may change, so what a search makes of them is settled at the start. */
async function nameDocuments(tx: Transaction, caseId: string, limits: Scope): Promise<Scope> {
  const search = new TextSearch(limits.q ?? '');
  const named = search.readsFileNames
    ? search.namedDocuments(await readDocumentNames(tx, caseId))
    : undefined;
  return { ...limits, named };
}

async function requireFragments(
  tx: Transaction,
  caseId: string,
  { start, suppressed = [] }: RunRequest,
): Promise<void> {
  const ids = start ? [start, ...suppressed] : suppressed;
  const known = await findCurrentIds(tx, caseId, ids);
  const unknown = ids.find((id) => !known.has(id));
  if (unknown) throw new Refusal(422, `This case has no fragment "${unknown}".`);
}

import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { type Llm, LlmScorer, type Scored } from '@trails/models';
import { checkAccess } from '../access';
import { assertNotErased } from '../documents';
import { GraphStore } from '../graphs';
import { type CaseJob, type JobHandler, Outbox } from '../jobs';
import { CaseFeed } from '../live';
import { LlmAccess, OnDevice, spentOn, storeScoreSet } from '../models';
import { getRun, type RunChange, updateRun } from '../runs';
import { RunAdvancer } from './run-advancer';

/** The run was cancelled, or judged by another delivery of its job. */
class NoLongerWanted extends Error {}

/** Has a run's frontier judged, stores the score set, and hands the run to the walk. It has a queue of its own. */
@Injectable()
export class RunJudge implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly advancer: RunAdvancer,
    private readonly llms: LlmAccess,
    private readonly onDevice: OnDevice,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    const run = await this.advancer.load(job);
    if (run === 'later') return run;
    if (!run?.scoring?.judging) return;
    const { request, scoring, graphVersion } = run;
    try {
      // Pinned first: a job that is taken up again must find the same frontier, and so its stored judgements.
      await this.whileWanted(job, (tx) => this.update(tx, job, { graphVersion }));
      const graph = await this.graphs.atVersion(job, graphVersion);
      const llm = scoring.model === null ? null : await this.llms.named(job, scoring.model, job.subjectId);
      const scorer = llm ? new LlmScorer(llm) : this.onDevice.scorer(job);
      const scored = await scorer.score(graph, request, (done, total) =>
        this.whileWanted(job, (tx) =>
          this.update(tx, job, { scoring: { ...scoring, judging: { done, total } } }),
        ),
      );
      await this.whileWanted(job, (tx) => this.commit(tx, job, graphVersion, scored, llm));
    } catch (error) {
      if (!(error instanceof NoLongerWanted)) await this.advancer.failOn(job, error);
    }
  }

  giveUp(job: CaseJob): Promise<void> {
    return this.advancer.giveUp(job);
  }

  /** Runs before each call too, so that nothing more is sent or spent for a run that nobody may have. */
  private async whileWanted(job: CaseJob, work: (tx: Transaction) => Promise<void>): Promise<void> {
    const { caseId, subjectId: runId } = job;
    const isAllowed = await this.database.inCase(job, async (tx) => {
      const run = await getRun(tx, { caseId, runId });
      if (run.status !== 'queued' || !run.scoring?.judging) throw new NoLongerWanted();
      if (run.graphVersion !== null) await assertNotErased(tx, caseId, run.graphVersion);
      if (await checkAccess(tx, 'case:write', { caseId, userId: run.authorId })) return false;
      await work(tx);
      return true;
    });
    if (isAllowed) return;
    await this.advancer.giveUp(job, 'Its author lost write access before it finished.');
    throw new NoLongerWanted();
  }

  private async commit(
    tx: Transaction,
    job: CaseJob,
    graphVersion: number,
    scored: Scored,
    llm: Llm | null,
  ): Promise<void> {
    const { caseId, subjectId: id } = job;
    const scoring = {
      ...scored.scoring,
      judging: null,
      ...(llm?.costOf(await spentOn(tx, id)) ?? { costUsd: 0 }),
    };
    await this.update(tx, job, { graphVersion, scoring, request: scored.request });
    await storeScoreSet(tx, caseId, id, scored);
    await this.feed.append(tx, { caseId }, 'run.judged', id);
    await this.outbox.add(tx, 'run.advance', caseId, id);
  }

  private update(tx: Transaction, { caseId, subjectId: runId }: CaseJob, change: RunChange): Promise<void> {
    return updateRun(tx, { caseId, runId }, change);
  }
}

import { Injectable } from '@nestjs/common';
import type { RunScoring } from '@trails/contracts';
import { Database, type Prisma, type Tenant } from '@trails/database';
import { type Llm, LlmScorer, type Scored } from '@trails/models';
import { checkAccess } from '../access/standing';
import { GraphStore } from '../evidence/graph-store';
import { assertNotErased } from '../evidence/graph-versions';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Outbox } from '../platform/outbox';
import { RunAdvancer } from '../runs/run-advancer';
import { LlmAccess } from './llm-access';
import { OnDevice } from './on-device';
import { storeScoreSet } from './score-sets';
import { spentOn } from './spending';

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
      await this.whileWanted(job, (tenant) => this.update(tenant, job, { graphVersion }));
      const graph = await this.graphs.atVersion(job, graphVersion);
      const llm = scoring.model === null ? null : await this.llms.named(job, scoring.model, job.subjectId);
      const scorer = llm ? new LlmScorer(llm) : this.onDevice.scorer(job);
      const scored = await scorer.score(graph, request, (done, total) =>
        this.whileWanted(job, (tenant) =>
          this.update(tenant, job, { scoring: { ...scoring, judging: { done, total } } }),
        ),
      );
      await this.whileWanted(job, (tenant) => this.commit(tenant, job, graphVersion, scored, llm));
    } catch (error) {
      if (!(error instanceof NoLongerWanted)) await this.advancer.failOn(job, error);
    }
  }

  giveUp(job: CaseJob): Promise<void> {
    return this.advancer.giveUp(job);
  }

  /** Runs before each call too, so that nothing more is sent or spent for a run that nobody may have. */
  private async whileWanted(job: CaseJob, work: (tenant: Tenant) => Promise<void>): Promise<void> {
    const { workspaceId, caseId, subjectId: id } = job;
    const isAllowed = await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      const run = await tenant.db.run.findFirst({
        where: { id, caseId, status: 'queued' },
        select: { authorId: true, scoring: true, graphVersion: true },
      });
      if (!run || !(run.scoring as RunScoring).judging) throw new NoLongerWanted();
      if (run.graphVersion !== null) await assertNotErased(tenant, caseId, run.graphVersion);
      if (await checkAccess(tenant, 'case:write', { caseId, userId: run.authorId })) return false;
      await work(tenant);
      return true;
    });
    if (isAllowed) return;
    await this.advancer.giveUp(job, 'Its author lost write access before it finished.');
    throw new NoLongerWanted();
  }

  private async commit(
    tenant: Tenant,
    job: CaseJob,
    graphVersion: number,
    scored: Scored,
    llm: Llm | null,
  ): Promise<void> {
    const { caseId, subjectId: id } = job;
    const scoring = {
      ...scored.scoring,
      judging: null,
      ...(llm?.costOf(await spentOn(tenant, id)) ?? { costUsd: 0 }),
    };
    await this.update(tenant, job, { graphVersion, scoring, request: scored.request });
    await storeScoreSet(tenant, caseId, id, scored);
    await this.feed.append(tenant, { caseId }, 'run.judged', id);
    await this.outbox.add(tenant, 'run.advance', caseId, id);
  }

  private async update(
    { db }: Tenant,
    { subjectId: id }: CaseJob,
    data: Prisma.RunUpdateManyMutationInput,
  ): Promise<void> {
    await db.run.updateMany({ where: { id }, data });
  }
}

import { Injectable } from '@nestjs/common';
import type { Contribution, RunContribution } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, SegmentFormatError } from '@trails/graph';
import { actionFor, type Finding, judgeMark, judgeRun } from '@trails/ledger';
import { caseSalt, readColdRun } from '../commons/sources';
import { GraphStore } from '../evidence/graph-store';
import { engineBuild } from '../ledger/engine-build';
import { Ledger } from '../ledger/ledger';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';

/** Checks one new contribution. The walk is repeated outside the case's lock, and the verdict written under it. */
@Injectable()
export class ContributionChecker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly graphs: GraphStore,
    private readonly feed: CaseFeed,
  ) {}

  async handle(job: CaseJob): Promise<void> {
    const { workspaceId, caseId, subjectId: id } = job;
    const standing = await this.database.inWorkspace(workspaceId, async (tenant) =>
      (await this.ledger.read(tenant, caseId))?.contribution(id),
    );
    if (standing?.verdict !== null) return;
    const claim = standing.contribution;
    const { verdict, cause } = await this.judge(job, claim);
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      if ((await this.ledger.read(tenant, caseId))?.contribution(id)?.verdict !== null) return;
      const { contributorId } = claim;
      const action = actionFor(claim, verdict);
      await this.ledger.append(tenant, caseId, [
        { kind: 'verdict', contributionId: id, contributorId, verdict, cause, action, recordId: null },
      ]);
      await this.feed.append(tenant, { caseId }, 'commons.changed', id);
    });
  }

  /** It stays pending, and so does not count. The next sweep asks for the check again. */
  async giveUp(): Promise<void> {}

  private async judge(job: CaseJob, claim: Contribution): Promise<Finding> {
    if (claim.kind === 'mark') return judgeMark(claim);
    const { salt, run } = await this.database.inWorkspace(job.workspaceId, async (tenant) => ({
      salt: await caseSalt(tenant, job.caseId),
      run: (await readColdRun(tenant, job.caseId, claim.id)) ?? null,
    }));
    return judgeRun(claim, { engineBuild: engineBuild(), salt, run, graph: await this.graphOf(job, claim) });
  }

  private async graphOf(job: CaseJob, { graphVersion }: RunContribution): Promise<CaseGraph | null> {
    try {
      return await this.graphs.atVersion(job, graphVersion);
    } catch (error) {
      if (error instanceof Refusal || error instanceof SegmentFormatError) return null;
      throw error;
    }
  }
}

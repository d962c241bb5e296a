import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Contribution, RunContribution } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { type CaseGraph, SegmentFormatError } from '@trails/graph';
import { actionFor, type Finding, judgeMark, judgeRun, planVerdict } from '@trails/ledger';
import { caseSalt, readColdRun } from '../commons/sources';
import { GraphStore } from '../evidence/graph-store';
import { engineBuild } from '../ledger/engine-build';
import { Ledger } from '../ledger/ledger';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';
import { Enforcer } from './enforcer';
import { RecordStore } from './record-store';

/** Checks one new contribution. The walk is repeated outside any lock; the outcome is one transaction. */
@Injectable()
export class ContributionChecker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly graphs: GraphStore,
    private readonly enforcer: Enforcer,
    private readonly records: RecordStore,
  ) {}

  async handle(job: CaseJob): Promise<void> {
    // The claim comes from the verified chain, so nobody can be framed by a row.
    const standing = await this.database.inWorkspace(job.workspaceId, async (tenant) =>
      (await this.ledger.read(tenant, job.caseId))?.contribution(job.subjectId),
    );
    if (standing?.verdict !== null) return;
    const { sequence: _sequence, ...claim } = standing.contribution;
    const finding = await this.judge(job, claim);
    await this.database.inWorkspace(job.workspaceId, (tenant) =>
      this.act(tenant, job.caseId, claim, finding),
    );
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

  private async act(tenant: Tenant, caseId: string, claim: Contribution, finding: Finding): Promise<void> {
    const { id: contributionId, contributorId: personId } = claim;
    const ledgers =
      actionFor(claim, finding.verdict) === 'reverted+revoked'
        ? await this.enforcer.lockPerson(tenant, personId)
        : await this.enforcer.lockCase(tenant, caseId);
    const recordId = randomUUID();
    const plan = planVerdict(ledgers, { caseId, contributionId, recordId }, finding);
    if (!plan) return;
    const { action, appends, revert } = plan;
    if (action === 'counted')
      return void (await this.enforcer.append(tenant, caseId, appends.get(caseId) ?? []));

    const effects = await this.enforcer.apply(tenant, ledgers, appends);
    if (revert) await this.enforcer.setRevoked(tenant, personId, FORGERY_REASON);
    await this.records.add(tenant, {
      id: recordId,
      kind: action === 'reported' ? 'unverifiable' : 'quarantine',
      action,
      caseId,
      personId,
      contribution: claim,
      ...finding,
      firstDifferentTick: finding.firstDifferentTick ?? undefined,
      count: finding.rows.filter(({ same }) => !same).length,
      revert,
      effects,
    });
  }
}

const FORGERY_REASON =
  'A run submitted under your account did not match its re-execution, so your contributions were reverted. An admin can reinstate you.';

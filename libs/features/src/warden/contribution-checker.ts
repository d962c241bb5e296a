import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Contribution, RunContribution, VerdictAction } from '@trails/contracts';
import { Database, type SqlTenant, type Tenant } from '@trails/database';
import { type CaseGraph, SegmentFormatError } from '@trails/graph';
import { actionFor, type Finding, judgeMark, judgeRun, planVerdict } from '@trails/ledger';
import { caseSalt, readColdRun } from '../commons/sources';
import { GraphStore } from '../evidence/graph-store';
import { engineBuild } from '../ledger/engine-build';
import { contributionIdsOf, Ledger } from '../ledger/ledger';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';
import { inSpareTurn } from '../platform/turns';
import { Enforcer } from './enforcer';
import { RecordStore } from './record-store';

/** Checks new contributions. Each walk is repeated outside any lock, and each outcome is one transaction. */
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
    const { workspaceId, caseId } = job;
    const ids = contributionIdsOf(job);
    const [state, salt, runs] = await this.database.sqlInWorkspace(workspaceId, (tenant) =>
      Promise.all([
        this.ledger.read(tenant, caseId),
        caseSalt(tenant, caseId),
        Promise.all(ids.map((id) => readColdRun(tenant, caseId, id))),
      ]),
    );
    const graphs = new Map<number, CaseGraph | null>();
    const backed = new Map<string, Finding>();
    for (const [at, id] of ids.entries()) {
      // The claim comes from the verified chain, so nobody can be framed by a row.
      const claim = state?.unchecked.get(id);
      if (!claim) continue;
      const graph = claim.kind === 'run' ? await this.graphOf(job, claim, graphs) : null;
      const inputs = { engineBuild: engineBuild(), salt, run: runs[at] ?? null, graph };
      const finding =
        claim.kind === 'run' ? await inSpareTurn(() => judgeRun(claim, inputs)) : judgeMark(claim);
      if (finding.verdict === 'backed') backed.set(id, finding);
      else
        await this.database.inWorkspace(workspaceId, (tenant) =>
          this.setAside(tenant, caseId, claim, finding),
        );
    }
    if (backed.size > 0)
      await this.database.sqlInWorkspace(workspaceId, (tenant) => this.count(tenant, caseId, backed));
  }

  /** It stays pending, and so does not count. The next sweep asks for the check again. */
  async giveUp(): Promise<void> {}

  private async graphOf(
    job: CaseJob,
    { graphVersion }: RunContribution,
    known: Map<number, CaseGraph | null>,
  ): Promise<CaseGraph | null> {
    const graph =
      known.get(graphVersion) ??
      (await this.graphs.atVersion(job, graphVersion).catch((error: unknown) => {
        if (error instanceof Refusal || error instanceof SegmentFormatError) return null;
        throw error;
      }));
    known.set(graphVersion, graph);
    return graph;
  }

  private async count(tenant: SqlTenant, caseId: string, findings: Map<string, Finding>): Promise<void> {
    const ledgers = await this.enforcer.lockCase(tenant, caseId);
    const verdicts = [...findings].flatMap(
      ([contributionId, finding]) =>
        planVerdict(ledgers, { caseId, contributionId, recordId: randomUUID() }, finding)?.appends.get(
          caseId,
        ) ?? [],
    );
    if (verdicts.length > 0) await this.enforcer.append(tenant, caseId, verdicts);
  }

  private async setAside(
    tenant: Tenant,
    caseId: string,
    claim: Contribution,
    finding: Finding,
  ): Promise<void> {
    const { id: contributionId, contributorId: personId } = claim;
    const ledgers =
      actionFor(claim, finding.verdict) === 'reverted+revoked'
        ? await this.enforcer.lockPerson(tenant, personId)
        : await this.enforcer.lockCase(tenant, caseId);
    const recordId = randomUUID();
    const plan = planVerdict(ledgers, { caseId, contributionId, recordId }, finding);
    if (!plan) return;
    const { appends, revert } = plan;
    const action = plan.action as Exclude<VerdictAction, 'counted'>;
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

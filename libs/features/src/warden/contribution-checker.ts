import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Contribution, RunContribution, VerdictAction } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseGraph, SegmentFormatError } from '@trails/graph';
import { actionFor, type Finding, judgeMark, judgeRun, type Ledgers, planVerdict } from '@trails/ledger';
import { readColdRuns, readSalt } from '../commons';
import { Refusal } from '../core';
import { engineBuild } from '../engine-build';
import { GraphStore } from '../graphs';
import type { CaseJob, JobHandler } from '../jobs';
import { contributionIdsOf, Ledger } from '../ledger';
import { inSpareTurn } from '../off-loop';
import { Enforcer } from './enforcer';
import { MarkWatch } from './mark-watch';
import { Recorder } from './recorder';

/** Checks new contributions. Each walk is repeated outside any lock, and each outcome is one transaction. */
@Injectable()
export class ContributionChecker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly graphs: GraphStore,
    private readonly enforcer: Enforcer,
    private readonly records: Recorder,
    private readonly watch: MarkWatch,
  ) {}

  async handle(job: CaseJob): Promise<void> {
    const { workspaceId, caseId } = job;
    const ids = contributionIdsOf(job);
    const { state, salt, runs } = await this.database.inWorkspace(workspaceId, async (tx) => ({
      state: await this.ledger.read(tx, caseId),
      salt: await readSalt(tx, caseId),
      runs: await readColdRuns(tx, caseId, ids),
    }));
    const graphs = new Map<number, CaseGraph | null>();
    const backed = new Map<string, Finding>();
    for (const id of ids) {
      // The claim comes from the verified chain, so nobody can be framed by a row.
      const claim = state?.unchecked.get(id);
      if (!claim) continue;
      const graph = claim.kind === 'run' ? await this.graphOf(job, claim, graphs) : null;
      const inputs = { engineBuild: engineBuild(), salt, run: runs.get(id) ?? null, graph };
      const finding =
        claim.kind === 'run' ? await inSpareTurn(() => judgeRun(claim, inputs)) : judgeMark(claim);
      if (finding.verdict === 'backed') backed.set(id, finding);
      else await this.setAside(job, claim, finding);
    }
    if (backed.size > 0)
      await this.enforcer.onCase(job, (tx, ledgers) => this.count(tx, ledgers, caseId, backed));
    const checked = ids.flatMap((id) => state?.contribution(id)?.contribution ?? []);
    await this.watch.look(
      job,
      checked.filter((contribution) => contribution.kind === 'mark'),
    );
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

  private async count(
    tx: Transaction,
    ledgers: Ledgers,
    caseId: string,
    findings: Map<string, Finding>,
  ): Promise<void> {
    const verdicts = [...findings].flatMap(
      ([contributionId, finding]) =>
        planVerdict(ledgers, { caseId, contributionId, recordId: randomUUID() }, finding)?.appends.get(
          caseId,
        ) ?? [],
    );
    if (verdicts.length > 0) await this.enforcer.append(tx, caseId, verdicts);
  }

  private setAside(job: CaseJob, claim: Contribution, finding: Finding): Promise<void> {
    const work = (tx: Transaction, ledgers: Ledgers): Promise<void> =>
      this.applyVerdict(tx, ledgers, job.caseId, claim, finding);
    return actionFor(claim, finding.verdict) === 'reverted+revoked'
      ? this.enforcer.onPerson(job.workspaceId, claim.contributorId, work)
      : this.enforcer.onCase(job, work);
  }

  private async applyVerdict(
    tx: Transaction,
    ledgers: Ledgers,
    caseId: string,
    claim: Contribution,
    finding: Finding,
  ): Promise<void> {
    const { id: contributionId, contributorId: personId } = claim;

    const recordId = randomUUID();
    const plan = planVerdict(ledgers, { caseId, contributionId, recordId }, finding);
    if (!plan) return;
    const { appends, revert } = plan;
    const action = plan.action as Exclude<VerdictAction, 'counted'>;
    const effects = await this.enforcer.apply(tx, ledgers, appends);
    if (revert) await this.enforcer.setRevoked(tx, personId, FORGERY_REASON);
    await this.records.add(tx, {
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

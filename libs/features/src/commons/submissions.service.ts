import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, Submission, SubmittedRun } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { canonicalJson } from '@trails/graph';
import { findIssueFault, findManifestFault, saltedHash } from '@trails/ledger';
import { createManifest, type Manifest, RunRequestError } from '@trails/swarm';
import { GraphStore } from '../evidence/graph-store';
import { engineBuild } from '../ledger/engine-build';
import { Ledger } from '../ledger/ledger';
import { AuditLog } from '../platform/audit-log';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { ColdRuns } from './cold-runs';
import { peopleAmong } from './people';
import { caseSalt } from './sources';

type SubmissionRow = Omit<Rows.ColdRun, 'receipts'>;

const refuse = (cause: string): Refusal => new Refusal(422, `${cause} Nothing was recorded.`);

/**
 * Takes in runs that were made on a snapshot. What an honest laptop could get wrong is refused here,
 * with no penalty. Receipts and deposits go in as claimed: judging them is the Warden's job.
 */
@Injectable()
export class SubmissionsService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly coldRuns: ColdRuns,
    private readonly ledger: Ledger,
    private readonly audit: AuditLog,
  ) {}

  async submit(scope: CaseScope, submission: Submission): Promise<SubmittedRun> {
    const { caseId, userId: contributorId } = scope;
    const { graphVersion, deposits } = submission;
    const manifest = await this.issuedManifest(scope, submission);
    const receipts = Buffer.from(submission.receipts, 'base64');
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const fingerprint = saltedHash(await caseSalt(tenant, caseId), 'submission', canonicalJson(submission));
      const run = { key: { fingerprint }, contributorId, graphVersion, manifest, receipts, deposits };
      const [id] = await this.coldRuns.contribute(tenant, caseId, [run]);
      this.audit.recordAct(tenant, scope, 'run.submitted', id);
      const row = await tenant.db.coldRun.findUniqueOrThrow({ where: { id }, omit: { receipts: true } });
      const described = (await this.describer(tenant, caseId, [row]))(row);
      // The ledger shows committed entries only.
      return { ...described, status: described.status ?? 'pending' };
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<SubmittedRun>> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.coldRun.findMany({
        where: { caseId, origin: 'offline', id: { lt: uuidCursor(query) } },
        omit: { receipts: true },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      });
      return toPage(rows, query, ({ id }) => id, await this.describer(tenant, caseId, rows));
    });
  }

  async read({ workspaceId, caseId }: CaseScope, id: string): Promise<SubmittedRun> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const where = { caseId, id, origin: 'offline' };
      const row = found(await tenant.db.coldRun.findFirst({ where, omit: { receipts: true } }), 'submission');
      return (await this.describer(tenant, caseId, [row]))(row);
    });
  }

  /** The server makes the manifest itself, so the topic, the scores and the parameters are its own. */
  private async issuedManifest(scope: CaseScope, submission: Submission): Promise<Manifest> {
    const { caseId } = scope;
    const row = await this.database.inWorkspace(scope.workspaceId, ({ db }) =>
      db.case.findUnique({ where: { id: caseId }, select: { graphVersion: true } }),
    );
    const fault = findIssueFault(submission, { caseId, engineBuild: engineBuild(), ...found(row, 'case') });
    if (fault) throw refuse(fault);
    const graph = await this.graphs.atVersion(scope, submission.graphVersion);
    try {
      const manifest = createManifest(graph, submission.request);
      const difference = findManifestFault(submission, manifest);
      if (difference) throw refuse(difference);
      return manifest;
    } catch (error) {
      throw error instanceof RunRequestError ? refuse(error.message) : error;
    }
  }

  private async describer(
    tenant: Tenant,
    caseId: string,
    rows: SubmissionRow[],
  ): Promise<(row: SubmissionRow) => SubmittedRun> {
    const person = await peopleAmong(
      tenant,
      rows.map(({ contributorId }) => contributorId),
    );
    const state = await this.ledger.read(tenant, caseId);
    return ({ id, contributorId, manifest, createdAt }) => ({
      id,
      contributor: person(contributorId),
      question: (manifest as Manifest | null)?.question ?? null,
      status: state?.contribution(id)?.status ?? null,
      createdAt: createdAt.toISOString(),
    });
  }
}

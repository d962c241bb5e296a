import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, Submission, SubmittedRun } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { canonicalJson } from '@trails/graph';
import { findIssueFault, findManifestFault, saltedHash } from '@trails/ledger';
import { createManifest, type Manifest, RunRequestError } from '@trails/swarm';
import { AuditLog } from '../audit';
import { type CaseScope, found, Refusal, toPage } from '../core';
import { getCase, readPeople } from '../directory';
import { engineBuild } from '../engine-build';
import { GraphStore } from '../graphs';
import { Ledger } from '../ledger';
import { OffLoop } from '../off-loop';
import { type ColdRunRow, findColdRuns, listSubmissions } from './cold-run.store';
import { ColdRuns } from './cold-runs';
import { ensureSalt } from './salt.store';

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

  @OffLoop()
  async submit(scope: CaseScope, submission: Submission): Promise<SubmittedRun> {
    const { caseId, userId: contributorId } = scope;
    const { graphVersion, deposits } = submission;
    const manifest = await this.issuedManifest(scope, submission);
    const receipts = Buffer.from(submission.receipts, 'base64');
    return this.database.inCase(scope, async (tx) => {
      const fingerprint = saltedHash(await ensureSalt(tx, caseId), 'submission', canonicalJson(submission));
      const run = { key: { fingerprint }, contributorId, graphVersion, manifest, receipts, deposits };
      const [id] = await this.coldRuns.contribute(tx, caseId, [run]);
      this.audit.recordAct(tx, scope, 'run.submitted', id);
      const [row] = await findColdRuns(tx, caseId, [id]);
      const described = (await this.describer(tx, caseId, [row]))(row);
      // The ledger shows committed entries only.
      return { ...described, status: described.status ?? 'pending' };
    });
  }

  @OffLoop()
  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<SubmittedRun>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await listSubmissions(tx, caseId, query);
      return toPage(rows, query, ({ id }) => id, await this.describer(tx, caseId, rows));
    });
  }

  @OffLoop()
  async read({ workspaceId, caseId }: CaseScope, id: string): Promise<SubmittedRun> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = found(
        (await findColdRuns(tx, caseId, [id])).find(({ origin }) => origin === 'offline'),
        'submission',
      );
      return (await this.describer(tx, caseId, [row]))(row);
    });
  }

  /** The server makes the manifest itself, so the topic, the scores and the parameters are its own. */
  private async issuedManifest(scope: CaseScope, submission: Submission): Promise<Manifest> {
    const { caseId } = scope;
    const { graphVersion } = await this.database.inWorkspace(scope.workspaceId, (tx) => getCase(tx, caseId));
    const fault = findIssueFault(submission, { caseId, engineBuild: engineBuild(), graphVersion });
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
    tx: Transaction,
    caseId: string,
    rows: ColdRunRow[],
  ): Promise<(row: ColdRunRow) => SubmittedRun> {
    const person = await readPeople(
      tx,
      rows.map(({ contributorId }) => contributorId),
    );
    const state = await this.ledger.read(tx, caseId);
    return ({ id, contributorId, manifest, createdAt }) => ({
      id,
      contributor: person(contributorId),
      question: manifest?.question ?? null,
      status: state?.contribution(id)?.status ?? null,
      createdAt: createdAt.toISOString(),
    });
  }
}

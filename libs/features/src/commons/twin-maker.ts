import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { coldManifest, executeRun } from '@trails/ledger';
import { type Manifest, ManifestMismatchError } from '@trails/swarm';
import { GraphStore } from '../evidence/graph-store';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';
import { ColdRuns } from './cold-runs';

/** Walks a finished run again without the commons, and contributes that. So memory never feeds on itself. */
@Injectable()
export class TwinMaker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly coldRuns: ColdRuns,
  ) {}

  async handle(job: CaseJob): Promise<void> {
    try {
      await this.contribute(job);
    } catch (error) {
      // Its author was revoked, its evidence erased, the ledger broken or the engine replaced meanwhile.
      if (!(error instanceof Refusal || error instanceof ManifestMismatchError)) throw error;
    }
  }

  /** The run itself stands. It only adds nothing to the commons. */
  async giveUp(): Promise<void> {}

  private async contribute(job: CaseJob): Promise<void> {
    const { workspaceId, caseId, subjectId: runId } = job;
    const run = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.run.findFirst({
        where: { caseId, id: runId, status: 'finished', parentRunId: null },
        select: { authorId: true, graphVersion: true, manifest: true },
      }),
    );
    if (!run?.manifest || run.graphVersion === null) return;
    const { authorId: contributorId, graphVersion } = run;
    const manifest = coldManifest(run.manifest as unknown as Manifest);
    const output = executeRun(await this.graphs.beforeCommit(job, graphVersion), manifest);
    if (output.deposits.length === 0) return;
    await this.database.inWorkspace(workspaceId, (tenant) =>
      this.coldRuns.contribute(tenant, caseId, {
        key: { runId },
        contributorId,
        graphVersion,
        manifest,
        ...output,
      }),
    );
  }
}

import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { coldManifest, executeRun } from '@trails/ledger';
import { type Manifest, ManifestMismatchError } from '@trails/swarm';
import { GraphStore } from '../evidence/graph-store';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';
import { inSpareTurn } from '../platform/turns';
import { ColdRuns, type NewColdRun } from './cold-runs';

interface FinishedRun {
  id: string;
  contributorId: string;
  graphVersion: number;
  /** Null once it has been erased. */
  manifest: Manifest | null;
}

/** Walks a finished run again without the commons, and contributes that. So memory never feeds on itself. */
@Injectable()
export class TwinMaker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly coldRuns: ColdRuns,
  ) {}

  async handle(job: CaseJob, otherRunIds: string[]): Promise<void> {
    const runIds = [job.subjectId, ...otherRunIds];
    try {
      await this.contribute(job, runIds);
    } catch (error) {
      // An author was revoked, evidence erased, the ledger broken or the engine replaced meanwhile.
      if (!(error instanceof Refusal || error instanceof ManifestMismatchError)) throw error;
      if (runIds.length > 1) for (const subjectId of runIds) await this.handle({ ...job, subjectId }, []);
    }
  }

  /** The run itself stands. It only adds nothing to the commons. */
  async giveUp(): Promise<void> {}

  private async contribute(job: CaseJob, runIds: string[]): Promise<void> {
    const { workspaceId, caseId } = job;
    const runs = await this.database.sqlInWorkspace(
      workspaceId,
      ({ sql }) => sql<FinishedRun>`
        SELECT id, author_id AS "contributorId", graph_version AS "graphVersion", manifest FROM runs
        WHERE case_id = ${caseId}::uuid AND id = ANY (${runIds}::uuid[]) AND status = 'finished'
          AND parent_run_id IS NULL AND NOT EXISTS (SELECT FROM cold_runs WHERE run_id = runs.id)
        ORDER BY id`,
    );
    const twins: NewColdRun[] = [];
    for (const { id, manifest: warm, ...run } of runs) {
      if (!warm) continue;
      const manifest = coldManifest(warm);
      const graph = await this.graphs.beforeCommit(job, run.graphVersion);
      const output = await inSpareTurn(() => executeRun(graph, manifest));
      if (output.deposits.length > 0) twins.push({ ...run, key: { runId: id }, manifest, ...output });
    }
    if (twins.length === 0) return;
    await this.database.sqlInWorkspace(workspaceId, (tenant) =>
      this.coldRuns.contribute(tenant, caseId, twins),
    );
  }
}

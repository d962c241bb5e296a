import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { coldManifest, executeRun } from '@trails/ledger';
import { ManifestMismatchError } from '@trails/swarm';
import { Refusal } from '../core';
import { GraphStore } from '../graphs';
import type { CaseJob, JobHandler } from '../jobs';
import { inSpareTurn } from '../off-loop';
import { findRuns } from '../runs';
import { findTwinIds } from './cold-run.store';
import { ColdRuns, type NewColdRun } from './cold-runs';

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
    const runs = await this.database.inWorkspace(workspaceId, async (tx) => {
      const twinned = await findTwinIds(tx, runIds);
      return findRuns(
        tx,
        caseId,
        runIds.filter((id) => !twinned.has(id)),
        'manifest',
      );
    });
    const twins: NewColdRun[] = [];
    for (const { id, status, parentRunId, authorId, graphVersion, manifest: warm } of runs) {
      if (!warm || status !== 'finished' || parentRunId !== null || graphVersion === null) continue;
      const manifest = coldManifest(warm);
      const graph = await this.graphs.beforeCommit(job, graphVersion);
      const output = await inSpareTurn(() => executeRun(graph, manifest));
      if (output.deposits.length > 0)
        twins.push({ contributorId: authorId, graphVersion, key: { runId: id }, manifest, ...output });
    }
    if (twins.length === 0) return;
    await this.database.inCase(job, (tx) => this.coldRuns.contribute(tx, caseId, twins));
  }
}

import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { coldManifest, displacedBy, DISPLACEMENT_DEPTH } from '@trails/ledger';
import { type CommonsSlice, ManifestMismatchError, Walk } from '@trails/swarm';
import { Refusal } from '../core';
import { GraphStore } from '../graphs';
import type { CaseJob, JobHandler } from '../jobs';
import { LedgerBrokenError } from '../ledger';
import { CaseFeed } from '../live';
import { inSpareTurn } from '../off-loop';
import { findRuns, getRun } from '../runs';
import { findTwinIds } from './cold-run.store';
import { ColdRuns, type NewColdRun } from './cold-runs';
import { setTwinOwed, storeDisplaced } from './run-reading.store';

/**
 * Walks a finished run again without the commons, and contributes that, so memory never feeds on itself. It also
 * notes what the commons pushed out of the run.
 */
@Injectable()
export class TwinMaker implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly coldRuns: ColdRuns,
    private readonly feed: CaseFeed,
  ) {}

  async handle(job: CaseJob, otherRunIds: string[]): Promise<void> {
    const runIds = [job.subjectId, ...otherRunIds];
    try {
      await this.contribute(job, runIds);
    } catch (error) {
      // The sweep that finds the chain whole again asks for them once more.
      if (error instanceof LedgerBrokenError)
        return this.database.inCase(job, (tx) => setTwinOwed(tx, runIds, true));
      // An author was revoked, evidence erased or the engine replaced meanwhile.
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
      if (!warm || status !== 'finished' || graphVersion === null) continue;
      const manifest = coldManifest(warm);
      const graph = await this.graphs.beforeCommit(job, graphVersion);
      const walk = await inSpareTurn(() => new Walk(graph, manifest).finish());
      if (warm.commons) await this.compare(job, id, warm.commons, walk);
      if (parentRunId !== null || manifest.suppressed.length > 0) continue;
      const output = { receipts: walk.receipts(), deposits: walk.deposits() };
      if (output.deposits.length > 0)
        twins.push({ contributorId: authorId, graphVersion, key: { runId: id }, manifest, ...output });
    }
    if (twins.length === 0) return;
    await this.database.inCase(job, (tx) => this.coldRuns.contribute(tx, caseId, twins));
  }

  private async compare(job: CaseJob, runId: string, slice: CommonsSlice, cold: Walk): Promise<void> {
    const { workspaceId, caseId } = job;
    const { result } = await this.database.inWorkspace(workspaceId, (tx) =>
      getRun(tx, { caseId, runId }, 'result'),
    );
    const displaced = result ? displacedBy(slice, cold.findings(DISPLACEMENT_DEPTH), result) : [];
    if (displaced.length === 0) return;
    await this.database.inCase(job, async (tx) => {
      await storeDisplaced(tx, runId, displaced);
      await this.feed.append(tx, { caseId }, 'commons.changed', runId);
    });
  }
}

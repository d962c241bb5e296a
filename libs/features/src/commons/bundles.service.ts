import { Injectable } from '@nestjs/common';
import type { RunCheck, RunResult } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { SegmentFormatError } from '@trails/graph';
import {
  checkingRun,
  checkReceiptChain,
  outlineOf,
  type PackedEvidence,
  type RecordedRun,
  uncheckedRun,
  writeRunBundle,
  writeSnapshot,
} from '@trails/ledger';
import type { Manifest } from '@trails/swarm';
import { GraphStore } from '../evidence/graph-store';
import { GraphErasedError } from '../evidence/graph-versions';
import { engineBuild } from '../ledger/engine-build';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { inTurns } from '../platform/turns';
import { isOutdated } from '../runs/outdated-runs';
import type { RunScope } from '../runs/run-rows';

/** Lets a run be made or checked again: here, or on a machine that has only a file. */
@Injectable()
export class BundlesService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
  ) {}

  async verify(scope: RunScope): Promise<RunCheck> {
    const run = await this.database.inWorkspace(scope.workspaceId, (tenant) => readRecord(tenant, scope));
    if (isOutdated(run.manifest)) return checkReceiptChain(run);
    try {
      const graph = await this.graphs.atVersion(scope, run.graphVersion);
      return await inTurns(scope.userId, checkingRun(graph, run));
    } catch (error) {
      if (!(error instanceof GraphErasedError || error instanceof SegmentFormatError)) throw error;
      return uncheckedRun(run.hash, error.message);
    }
  }

  async bundle(scope: RunScope): Promise<Iterable<string>> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const run = await readRecord(tenant, scope);
      return writeRunBundle(run, await this.evidence(tenant, scope.caseId, run.graphVersion));
    });
  }

  async snapshot({ workspaceId, caseId }: CaseScope): Promise<Iterable<string>> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { graphVersion } = found(await tenant.db.case.findUnique({ where: { id: caseId } }), 'case');
      const evidence = await this.evidence(tenant, caseId, graphVersion);
      if (evidence.segments.size === 0) throw new Refusal(409, 'This case has no evidence yet.');
      return writeSnapshot({ caseId, graphVersion, engineBuild: engineBuild() }, evidence);
    });
  }

  private async evidence(tenant: Tenant, caseId: string, version: number): Promise<PackedEvidence> {
    const contents = await this.graphs.contents(tenant, caseId, version);
    const documents = await tenant.db.document.findMany({
      where: { caseId, addedIn: { lte: version } },
      select: { id: true, names: true },
      orderBy: { id: 'asc' },
    });
    const held = documents.filter(({ id }) => contents.segments.has(id));
    return { ...contents, names: Object.fromEntries(held.map(({ id, names }) => [id, names])) };
  }
}

async function readRecord(
  { db }: Tenant,
  { caseId, runId }: RunScope,
): Promise<RecordedRun & { graphVersion: number }> {
  const row = await db.run.findFirst({ where: { caseId, id: runId }, omit: { playback: true } });
  const { manifest, receipts, result, hash, tick, graphVersion } = found(row, 'run');
  if (hash === null || graphVersion === null) throw new Refusal(409, 'This run has no receipts yet.');
  if (!manifest || !receipts || !result)
    throw new Refusal(410, "This run's receipts have been pruned, or its question erased.");
  const outline = outlineOf(result as RunResult);
  return { manifest: manifest as unknown as Manifest, receipts, hash, tick, graphVersion, outline };
}

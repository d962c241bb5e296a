import { Injectable } from '@nestjs/common';
import type { RunCheck } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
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
import { type CaseKey, type CaseScope, Refusal } from '../core';
import { getCase } from '../directory';
import { GraphErasedError, readDocumentNames } from '../documents';
import { engineBuild } from '../engine-build';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
import { getRun, isOutdated, type RunScope } from '../runs';

/** Lets a run be made or checked again: here, or on a machine that has only a file. */
@Injectable()
export class BundlesService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
  ) {}

  @OffLoop()
  async verify(scope: RunScope): Promise<RunCheck> {
    const run = await this.database.inWorkspace(scope.workspaceId, (tx) => readRecord(tx, scope));
    if (isOutdated(run.manifest)) return checkReceiptChain(run);
    try {
      const graph = await this.graphs.atVersion(scope, run.graphVersion);
      return await inTurns(scope, checkingRun(graph, run));
    } catch (error) {
      if (!(error instanceof GraphErasedError || error instanceof SegmentFormatError)) throw error;
      return uncheckedRun(run.hash, error.message);
    }
  }

  @OffLoop()
  async bundle(scope: RunScope): Promise<Iterable<string>> {
    const run = await this.database.inWorkspace(scope.workspaceId, (tx) => readRecord(tx, scope));
    return writeRunBundle(run, await this.evidence(scope, run.graphVersion));
  }

  @OffLoop()
  async snapshot(scope: CaseScope): Promise<Iterable<string>> {
    const { workspaceId, caseId } = scope;
    const { graphVersion } = await this.database.inWorkspace(workspaceId, (tx) => getCase(tx, caseId));
    const evidence = await this.evidence(scope, graphVersion);
    if (evidence.segments.size === 0) throw new Refusal(409, 'This case has no evidence yet.');
    return writeSnapshot({ caseId, graphVersion, engineBuild: engineBuild() }, evidence);
  }

  private async evidence(key: CaseKey, version: number): Promise<PackedEvidence> {
    const contents = await this.graphs.contents(key, version);
    const names = await this.database.inWorkspace(key.workspaceId, (tx) =>
      readDocumentNames(tx, key.caseId, version),
    );
    return { ...contents, names: Object.fromEntries([...names].filter(([id]) => contents.segments.has(id))) };
  }
}

async function readRecord(tx: Transaction, scope: RunScope): Promise<RecordedRun & { graphVersion: number }> {
  const { manifest, receipts, result, hash, tick, graphVersion } = await getRun(
    tx,
    scope,
    'manifest',
    'receipts',
    'result',
  );
  if (hash === null || graphVersion === null) throw new Refusal(409, 'This run has no receipts yet.');
  if (!manifest || !receipts || !result)
    throw new Refusal(410, "This run's receipts have been pruned, or its question erased.");
  const outline = outlineOf(result);
  return { manifest, receipts, hash, tick, graphVersion, outline };
}

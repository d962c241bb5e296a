import type { GraphEdit, RunBundle, RunRequest, Snapshot, Submission } from '@trails/contracts';
import type { Manifest } from '@trails/swarm';
import type { RunOutput } from '../contribution';
import type { RecordedRun } from './check-run';
import { toBase64, writePack } from './pack';

/** One version of a case's evidence. Rarity and links depend on all of it, so a run needs all of it. */
export interface PackedEvidence {
  /** Encoded, by document id. */
  segments: ReadonlyMap<string, Uint8Array>;
  edits: readonly GraphEdit[];
  names: Record<string, string[]>;
}

/** Where a snapshot came from. */
export type Issue = Pick<Snapshot, 'caseId' | 'graphVersion' | 'engineBuild'>;

export function writeRunBundle(
  run: RecordedRun,
  { segments, edits, names }: PackedEvidence,
): Generator<string> {
  const header: RunBundle = {
    format: 'pheromone-trails-run',
    version: 2,
    hash: run.hash,
    tick: run.tick,
    manifest: { ...run.manifest },
    outline: run.outline,
    names,
    edits: [...edits],
    receipts: toBase64(run.receipts),
  };
  return writePack(header, segments);
}

export function writeSnapshot(issue: Issue, { segments, edits, names }: PackedEvidence): Generator<string> {
  const header: Snapshot = {
    format: 'pheromone-trails-snapshot',
    version: 2,
    ...issue,
    names,
    edits: [...edits],
  };
  return writePack(header, segments);
}

export function submissionOf(
  { caseId, graphVersion, engineBuild }: Issue,
  request: RunRequest,
  manifest: Manifest,
  { receipts, deposits }: RunOutput,
): Submission {
  return {
    format: 'pheromone-trails-submission',
    version: 2,
    caseId,
    graphVersion,
    engineBuild,
    request,
    manifest: { ...manifest },
    deposits,
    receipts: toBase64(receipts),
  };
}

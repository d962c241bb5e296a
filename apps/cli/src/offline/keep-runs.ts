import { appendFileSync } from 'node:fs';
import { RUN_BUNDLE_FORMAT, type RunRequest, SUBMISSION_FORMAT } from '@trails/contracts';
import { engineBuild } from '@trails/features/engine-build';
import { encodeSegment } from '@trails/graph';
import { recordOf, submissionOf, writeRunBundle } from '@trails/ledger';
import type { Walk } from '@trails/swarm';
import { CliError, UsageError } from '../cli-error';
import type { Evidence } from '../evidence/evidence';
import type { Progress } from '../output/progress';
import { PRIVATE_MODE, requireWritable, writeWhole } from './own-files';

export type KeepRun = (request: RunRequest, walk: Walk) => Promise<void>;

/** Checks `--bundle` and `--record` before any run is made, and returns what writes each run to them. */
export function keepRuns(
  { bundle, record }: { bundle?: string; record?: string },
  evidence: Evidence,
  progress: Progress,
): KeepRun {
  const toRecord = record === undefined ? undefined : recorder(record, evidence, progress);
  if (bundle !== undefined) requireWritable(bundle, RUN_BUNDLE_FORMAT);
  return async (request, walk) => {
    toRecord?.(request, walk);
    if (bundle === undefined) return;
    const { segments, catalog, contents } = evidence;
    const packed = {
      segments: new Map(segments.map((segment) => [segment.documentId, encodeSegment(segment)])),
      names: Object.fromEntries(segments.map(({ documentId }) => [documentId, catalog.namesOf(documentId)])),
      edits: contents.edits ?? [],
    };
    await writeWhole(bundle, writeRunBundle(recordOf(walk), packed));
    progress.say(`Wrote ${bundle}. It holds the text of all the evidence.`);
  };
}

function recorder(
  path: string,
  { contents: { issue } }: Evidence,
  progress: Progress,
): (request: RunRequest, walk: Walk) => void {
  if (!issue)
    throw new UsageError('--record needs a snapshot as the only path. `trails snapshot` exports one.');
  if (issue.engineBuild !== engineBuild()) {
    throw new CliError(
      `The server has another engine version (build ${issue.engineBuild}; this is ${engineBuild()}), so it ` +
        "would refuse these runs. Install the server's release, or export the snapshot again.",
    );
  }
  requireWritable(path, SUBMISSION_FORMAT);
  return (request, walk) => {
    const output = { receipts: walk.receipts(), deposits: walk.deposits() };
    if (output.deposits.length === 0)
      return progress.say(`Not recorded, as it found nothing: ${request.question}`);
    const line = `${JSON.stringify(submissionOf(issue, request, walk.manifest, output))}\n`;
    try {
      appendFileSync(path, line, { mode: PRIVATE_MODE });
    } catch (error) {
      throw new CliError(`${path} could not be written: ${(error as Error).message}`);
    }
  };
}

import { hash } from 'node:crypto';
import type { Deposit, MarkContribution, MarkLabel, RunContribution } from '@trails/contracts';
import { ONE, type CaseGraph } from '@trails/graph';
import { manifestHash, Walk, type Manifest } from '@trails/swarm';
import { saltedHash, topicOf } from './topic';

const DAY_MS = 86_400_000;

/** Contrary evidence is worth reading too, so only a rejection repels. */
const MARK_AMOUNTS: Record<MarkLabel, number> = { keep: ONE, supports: ONE, contradicts: ONE, reject: -ONE };

/** What a walk produced, or what somebody says that it produced. */
export interface RunOutput {
  receipts: Uint8Array;
  deposits: Deposit[];
}

export type ColdRun = RunOutput &
  Pick<RunContribution, 'id' | 'contributorId' | 'day' | 'origin' | 'engineBuild' | 'graphVersion'> & {
    manifest: Manifest;
  };

export type Mark = Omit<MarkContribution, 'version' | 'kind' | 'deposits'>;

export function utcDay(timeMs: number): number {
  return Math.floor(timeMs / DAY_MS);
}

export function dateOfDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function coldManifest({ commons: _commons, ...cold }: Manifest): Manifest {
  return cold;
}

/** Throws `ManifestMismatchError` for a manifest of another graph or engine. */
export function executeRun(graph: CaseGraph, manifest: Manifest): RunOutput {
  const walk = new Walk(graph, manifest).finish();
  return { receipts: walk.receipts(), deposits: walk.deposits() };
}

/** Pins the stored manifest and receipts, so that a later change to them is not held against the contributor. */
export function runHashes(
  salt: string,
  { manifest, receipts }: Pick<ColdRun, 'manifest' | 'receipts'>,
): Pick<RunContribution, 'manifestHash' | 'receiptsHash'> {
  return {
    manifestHash: saltedHash(salt, 'manifest', manifestHash(manifest)),
    receiptsHash: saltedHash(salt, 'receipts', hash('sha256', receipts)),
  };
}

export function runContribution(salt: string, run: ColdRun): RunContribution {
  const { id, contributorId, day, origin, graphVersion, manifest, deposits } = run;
  return {
    version: 2,
    kind: 'run',
    id,
    contributorId,
    day,
    origin,
    scorer: manifest.judgements ? 'model' : 'keywords',
    engineVersion: manifest.engineVersion,
    engineBuild: run.engineBuild,
    graphVersion,
    graphHash: manifest.graphHash,
    ...runHashes(salt, run),
    topic: topicOf(salt, manifest.cues),
    deposits,
  };
}

/**
 * A mark restates all of its author's judgement of the target, so the latest alone counts in the fold. Two labels
 * make one deposit, and a rejection prevails.
 */
export function markDeposits({
  target,
  targetId,
  label,
  beside,
}: Pick<Mark, 'target' | 'targetId' | 'label' | 'beside'>): Deposit[] {
  const amounts = [label, beside].flatMap((each) => (each ? MARK_AMOUNTS[each] : []));
  return amounts.length === 0 ? [] : [{ target, id: targetId, amount: Math.min(...amounts), tick: null }];
}

export function markContribution(mark: Mark): MarkContribution {
  const { id, contributorId, day, hypothesisId, target, targetId, label, beside, topic } = mark;
  const fields = {
    id,
    contributorId,
    day,
    hypothesisId,
    target,
    targetId,
    label,
    ...(beside && { beside }),
    topic,
  };
  return { version: 2, kind: 'mark', ...fields, deposits: markDeposits(mark) };
}

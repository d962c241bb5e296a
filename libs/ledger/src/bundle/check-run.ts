import type { RunCheck, RunOutline, RunResult } from '@trails/contracts';
import { canonicalJson, type CaseGraph, type Steps, withoutPause } from '@trails/graph';
import {
  ENGINE_VERSION,
  firstDifferentTick,
  followReceipts,
  manifestHash,
  Walk,
  type Manifest,
} from '@trails/swarm';

/** A run as it was stored or exported. */
export interface RecordedRun {
  manifest: Manifest;
  tick: number;
  hash: string;
  receipts: Uint8Array;
  outline: RunOutline;
}

/** A result without its wording, which an erasure may redact. */
export function outlineOf({ corridors, ranking }: RunResult): RunOutline {
  return {
    corridors: corridors.map(({ steps }) => steps.map(({ fragmentId }) => fragmentId)),
    ranking: ranking.map(({ fragmentId }) => fragmentId),
  };
}

export function recordOf(walk: Walk): RecordedRun {
  const { manifest, tick } = walk;
  return {
    manifest,
    tick,
    hash: walk.headHash(),
    receipts: walk.receipts(),
    outline: outlineOf(walk.result()),
  };
}

export function uncheckedRun(storedHash: string, reason: string): RunCheck {
  return { outcome: 'unverifiable', storedHash, recomputedHash: null, firstDifferentTick: null, reason };
}

/** All that can be checked of a run whose engine is gone. It needs no graph. */
export function checkReceiptChain({
  manifest,
  receipts,
  hash,
}: Pick<RecordedRun, 'manifest' | 'receipts' | 'hash'>): RunCheck {
  if (followReceipts(manifestHash(manifest), receipts) !== hash) {
    return {
      ...uncheckedRun(hash, 'Its receipts do not lead from its manifest to its run hash.'),
      outcome: 'different',
    };
  }
  return uncheckedRun(
    hash,
    `Its receipts lead from its manifest to its run hash. It was made by engine version ${manifest.engineVersion} ` +
      `and this is version ${ENGINE_VERSION}, so only the release that made it can show that the result follows ` +
      'from the evidence. A new run can be checked in full.',
  );
}

/** Walks a run again from its manifest, as far as it had got, and compares. */
export function checkRun(graph: CaseGraph, run: RecordedRun): RunCheck {
  return withoutPause(checkingRun(graph, run));
}

/** As `checkRun`, with a pause after every tick. */
export function* checkingRun(graph: CaseGraph, run: RecordedRun): Steps<RunCheck> {
  const { manifest, hash: storedHash } = run;
  if (manifest.engineVersion !== ENGINE_VERSION) return checkReceiptChain(run);
  if (manifest.graphHash !== graph.hash) {
    return {
      ...uncheckedRun(storedHash, 'The evidence is not what the run was made on.'),
      outcome: 'different',
    };
  }
  const walk = new Walk(graph, manifest);
  for (; !walk.done && walk.tick < run.tick; yield) walk.step();
  const truth = recordOf(walk);
  const tick = firstDifferentTick(run.receipts, truth.receipts);
  const reason = tick === null ? otherDifference(run, truth) : `The receipts first differ at tick ${tick}.`;
  const outcome = reason === null ? 'same' : 'different';
  return { outcome, storedHash, recomputedHash: truth.hash, firstDifferentTick: tick, reason };
}

function otherDifference(run: RecordedRun, truth: RecordedRun): string | null {
  if (run.hash !== truth.hash || run.tick !== truth.tick)
    return "The run's hash or length is not that of its receipts.";
  return canonicalJson(run.outline) === canonicalJson(truth.outline)
    ? null
    : 'The receipts agree, but the corridors or the ranking are not what they lead to.';
}

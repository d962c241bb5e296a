import type {
  Contribution,
  Deposit,
  RowPair,
  RunContribution,
  Verdict,
  VerdictAction,
  VerdictCause,
} from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { firstDifferentTick, splitReceipts, type Manifest } from '@trails/swarm';
import { compareRows, depositRowsOf } from '../chain';
import { executeRun, markDeposits, runHashes } from '../contribution';

/** What storage holds for a run today. None of it is trusted: the chain's hashes say what it should be. */
export interface RunInputs {
  engineBuild: string;
  salt: string;
  /** Null once pruned or erased. */
  run: { manifest: Manifest; receipts: Uint8Array } | null;
  /** Null where a document of the run's graph version is erased or unreadable. */
  graph: CaseGraph | null;
}

export interface Finding {
  verdict: Verdict;
  cause: VerdictCause;
  /** Claimed against recomputed. Empty where nothing could be recomputed. */
  rows: RowPair[];
  firstDifferentTick: number | null;
}

/**
 * Walks a contributed run again and compares. There is no threshold: one unit in one deposit is a
 * difference. So every other cause of a difference is ruled out first, and what is left is the claim.
 */
export function judgeRun(claim: RunContribution, { engineBuild, salt, run, graph }: RunInputs): Finding {
  // 1. The same engine, and the very inputs and receipts that the chain pinned when the run came in.
  if (claim.engineBuild !== engineBuild) return unverifiable('engine-changed');
  if (!run) return unverifiable('run-missing');
  const stored = runHashes(salt, run);
  if (stored.manifestHash !== claim.manifestHash || stored.receiptsHash !== claim.receiptsHash) {
    return unverifiable('run-altered');
  }
  if (!graph) return unverifiable('evidence-missing');
  if (graph.hash !== claim.graphHash) return unverifiable('evidence-altered');

  // 2. What those inputs really produce.
  const truth = executeRun(graph, run.manifest);
  const comparison = {
    rows: compareDeposits(claim, truth.deposits),
    firstDifferentTick: firstDifferentTick(run.receipts, truth.receipts),
  };

  // 3. Each deposit cites a receipt that exists, and both receipts and deposits are the true ones.
  const ticks = splitReceipts(truth.receipts).length;
  if (claim.deposits.some(({ tick }) => tick === null || tick < 1 || tick > ticks)) {
    return { verdict: 'unbacked', cause: 'no-receipt', ...comparison };
  }
  if (comparison.firstDifferentTick !== null) {
    return { verdict: 'divergent', cause: 'receipts-differ', ...comparison };
  }
  return judgeRows(comparison.rows);
}

/** A mark needs no walk: its label and target say what it deposits. */
export function judgeMark(claim: Extract<Contribution, { kind: 'mark' }>): Finding {
  return judgeRows(compareDeposits(claim, markDeposits(claim)));
}

/** Only a submission is its author's own word. Whatever the server itself made, it answers for. */
export function actionFor(claim: Contribution, verdict: Verdict): VerdictAction {
  if (verdict === 'backed') return 'counted';
  if (verdict === 'unverifiable') return 'reported';
  return claim.kind === 'run' && claim.origin === 'offline' ? 'reverted+revoked' : 'reverted';
}

function judgeRows(rows: RowPair[]): Finding {
  return rows.every(({ same }) => same)
    ? { verdict: 'backed', cause: 'reproduced', rows, firstDifferentTick: null }
    : { verdict: 'divergent', cause: 'deposits-differ', rows, firstDifferentTick: null };
}

function compareDeposits(claim: Contribution, recomputed: Deposit[]): RowPair[] {
  return compareRows(depositRowsOf(claim), depositRowsOf(claim, recomputed));
}

function unverifiable(cause: VerdictCause): Finding {
  return { verdict: 'unverifiable', cause, rows: [], firstDifferentTick: null };
}

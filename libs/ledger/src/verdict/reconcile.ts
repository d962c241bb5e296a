import type { DepositRow, RowPair } from '@trails/contracts';
import { compareRows, depositRowsOf, type LedgerState } from '../chain';
import type { Finding } from './judge';

export interface Repair<Row> extends Pick<Finding, 'verdict' | 'cause'> {
  differences: RowPair[];
  /** Stored rows that the chain does not hold. */
  setAside: Row[];
  /** Rows that the chain holds and storage does not. */
  rebuild: DepositRow[];
}

/**
 * Compares all the stored rows that cite some contribution ids with what the chain says, in both
 * directions. It walks nothing, and it blames nobody: anyone with the database can write any name.
 */
export function reconcileRows<Row extends DepositRow>(
  state: LedgerState,
  contributionIds: Iterable<string>,
  stored: Row[],
): Repair<Row> | null {
  const expected = [...contributionIds].flatMap((id) => {
    const standing = state.contribution(id);
    return standing ? depositRowsOf(standing.contribution) : [];
  });
  const differences = compareRows(stored, expected).filter(({ same }) => !same);
  if (differences.length === 0) return null;
  const setAside = differences.flatMap(({ claimed }) => (claimed ? [claimed as Row] : []));
  const rebuild = differences.flatMap(({ recomputed }) => (recomputed ? [recomputed] : []));
  const citesChain = (row: Row): boolean =>
    state.contribution(row.contributionId)?.contribution.deposits.some(({ tick }) => tick === row.tick) ??
    false;
  return setAside.every(citesChain)
    ? { verdict: 'divergent', cause: 'rows-differ', differences, setAside, rebuild }
    : { verdict: 'unbacked', cause: 'stray-rows', differences, setAside, rebuild };
}

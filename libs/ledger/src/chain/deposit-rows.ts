import { hash } from 'node:crypto';
import type { Deposit, DepositRow, RowPair } from '@trails/contracts';
import { compareText } from '@trails/graph';
import type { Deposited } from '../fold';

const TOPIC_DIGITS = 16;

/** A contribution's projection into the `deposits` table. */
export function depositRowsOf(
  contribution: Deposited,
  deposits: readonly Deposit[] = contribution.deposits,
): DepositRow[] {
  const { id: contributionId, contributorId, day } = contribution;
  const scorer = contribution.kind === 'run' ? contribution.scorer : 'analyst';
  const topic = hash('sha256', JSON.stringify(contribution.topic)).slice(0, TOPIC_DIGITS);
  return deposits.map(({ target, id: targetId, amount, tick }) => {
    return { contributionId, contributorId, day, scorer, topic, target, targetId, amount, tick };
  });
}

function pairUp(
  claimed: DepositRow[],
  recomputed: DepositRow[],
  keyOf: (row: DepositRow) => string,
): { pairs: [DepositRow, DepositRow][]; claimed: DepositRow[]; recomputed: DepositRow[] } {
  const waiting = new Map<string, DepositRow[]>();
  for (const row of recomputed) waiting.set(keyOf(row), [...(waiting.get(keyOf(row)) ?? []), row]);
  const pairs: [DepositRow, DepositRow][] = [];
  const unpaired = claimed.filter((row) => {
    const partner = waiting.get(keyOf(row))?.pop();
    if (partner) pairs.push([row, partner]);
    return !partner;
  });
  return { pairs, claimed: unpaired, recomputed: [...waiting.values()].flat() };
}

const wholeRow = (row: DepositRow): string =>
  JSON.stringify([
    placeOf(row),
    row.contributorId,
    row.day,
    row.scorer,
    row.topic,
    row.target,
    row.amount,
    row.tick,
  ]);
const placeOf = (row: DepositRow): string => `${row.contributionId} ${row.targetId}`;

/** Compares two multisets of rows: order does not matter, and a doubled row does. Differences come first. */
export function compareRows(claimed: DepositRow[], recomputed: DepositRow[]): RowPair[] {
  const equal = pairUp(claimed, recomputed, wholeRow);
  const changed = pairUp(equal.claimed, equal.recomputed, placeOf);
  const differences: RowPair[] = [
    ...changed.pairs.map(([left, right]) => ({ claimed: left, recomputed: right, same: false })),
    ...changed.claimed.map((row) => ({ claimed: row, recomputed: null, same: false })),
    ...changed.recomputed.map((row) => ({ claimed: null, recomputed: row, same: false })),
  ];
  const placeOfPair = (pair: RowPair): string => placeOf((pair.claimed ?? pair.recomputed) as DepositRow);
  differences.sort((left, right) => compareText(placeOfPair(left), placeOfPair(right)));
  return [
    ...differences,
    ...equal.pairs.map(([left, right]) => ({ claimed: left, recomputed: right, same: true })),
  ];
}

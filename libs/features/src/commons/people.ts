import type { ContributorShare } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { Holding } from '@trails/ledger';
import { readPeople } from '../directory';

/** Names each holder, and turns amounts into shares of their sum. */
export async function toShares(tx: Transaction, holdings: Holding[]): Promise<ContributorShare[]> {
  const person = await readPeople(
    tx,
    holdings.map(({ contributorId }) => contributorId),
  );
  const total = holdings.reduce((sum, { amount }) => sum + amount, 0);
  return holdings.map(({ contributorId, runs, marks, amount }) => {
    return { contributor: person(contributorId), runs, marks, share: total === 0 ? 0 : amount / total };
  });
}

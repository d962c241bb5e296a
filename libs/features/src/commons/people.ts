import type { ContributorShare, Person } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import type { Holding } from '@trails/ledger';

/** Looks contributors up by id. The chain outlives accounts, so an id may have no person. */
export async function peopleAmong({ db }: Tenant, ids: string[]): Promise<(id: string) => Person> {
  const people = await db.user.findMany({
    where: { id: { in: [...new Set(ids)] } },
    select: { id: true, name: true },
  });
  const byId = new Map(people.map((person) => [person.id, person]));
  return (id) => byId.get(id) ?? { id, name: 'A former member' };
}

/** Names each holder, and turns amounts into shares of their sum. */
export async function toShares(tenant: Tenant, holdings: Holding[]): Promise<ContributorShare[]> {
  const person = await peopleAmong(
    tenant,
    holdings.map(({ contributorId }) => contributorId),
  );
  const total = holdings.reduce((sum, { amount }) => sum + amount, 0);
  return holdings.map(({ contributorId, runs, marks, amount }) => {
    return { contributor: person(contributorId), runs, marks, share: total === 0 ? 0 : amount / total };
  });
}

import type { Person } from '@trails/contracts';
import type { Tenant } from '@trails/database';

export type PersonLookup = (userId: string) => Person;

/** Names for a page of rows, in one query. People who have left the workspace keep theirs. */
export async function readPeople({ db }: Tenant, userIds: (string | null)[]): Promise<PersonLookup> {
  const ids = [...new Set(userIds)].filter((id) => id !== null);
  const people = await db.user.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } });
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return (id) => ({ id, name: names.get(id) ?? 'Unknown' });
}

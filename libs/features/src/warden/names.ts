import type { Names } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import { z } from 'zod';

type Id = string | null | undefined;

/** Looks up people's names and cases' titles at once. Hand the result the ids that one reply needs. */
export async function readNames({ db }: Tenant, ids: Id[]): Promise<(wanted?: Id[]) => Names> {
  const where = { id: { in: [...new Set(ids)].filter((id) => z.uuid().safeParse(id).success) as string[] } };
  const people = await db.user.findMany({ where, select: { id: true, name: true } });
  const cases = await db.case.findMany({ where, select: { id: true, title: true } });
  const known = new Map<Id, string>([
    ...people.map(({ id, name }) => [id, name] as const),
    ...cases.map(({ id, title }) => [id, title] as const),
  ]);
  return (wanted = ids) =>
    Object.fromEntries(wanted.flatMap((id) => (known.has(id) ? [[id, known.get(id)]] : []))) as Names;
}

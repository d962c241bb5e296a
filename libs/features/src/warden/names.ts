import type { Names } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { findPeople, listCases, uuidsAmong } from '../directory';

type Id = string | null | undefined;

/** Looks up people's names and cases' titles at once. Hand the result the ids that one reply needs. */
export async function readNames(tx: Transaction, ids: Id[]): Promise<(wanted?: Id[]) => Names> {
  const people = await findPeople(tx, ids);
  const cases = await listCases(tx, { ids: uuidsAmong(ids) });
  const known = new Map<Id, string>([
    ...people.map(({ id, name }) => [id, name] as const),
    ...cases.map(({ id, title }) => [id, title] as const),
  ]);
  return (wanted = ids) =>
    Object.fromEntries(wanted.flatMap((id) => (known.has(id) ? [[id, known.get(id)]] : []))) as Names;
}

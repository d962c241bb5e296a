import type { Person } from '@trails/contracts';
import { column, Prisma, type Rows, type Transaction } from '@trails/database';
import { z } from 'zod';
import { found } from '../core';

export type PersonLookup = (userId: string) => Person;

const isUuid = (id: string | null | undefined): id is string => z.uuid().safeParse(id).success;

/** The distinct ids among values that may be anything, such as the subjects of audit entries. */
export const uuidsAmong = (ids: (string | null | undefined)[]): string[] => [...new Set(ids)].filter(isUuid);

export async function getUser({ db }: Transaction, id: string): Promise<Rows.User> {
  return found(await db.user.findUnique({ where: { id } }), 'person');
}

export function findUserByEmail({ db }: Transaction, email: string): Promise<Rows.User | null> {
  return db.user.findUnique({ where: { email } });
}

export async function hasUsers({ db }: Transaction): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) !== null;
}

/** Returns the new person's id, or nothing where the address is taken. Needs a transaction outside any workspace. */
export async function insertUser(
  { db }: Transaction,
  data: Prisma.UserCreateManyInput,
): Promise<string | undefined> {
  return (await db.user.createManyAndReturn({ data, skipDuplicates: true })).at(0)?.id;
}

/** Returns the name that they had. */
export async function renameUser(tx: Transaction, id: string, name: string): Promise<string> {
  const [before] = await tx.rows({
    name: column.text,
  })`SELECT name FROM users WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  await tx.db.user.update({ where: { id }, data: { name } });
  return before.name;
}

export async function setPasswordHash({ db }: Transaction, id: string, passwordHash: string): Promise<void> {
  await db.user.update({ where: { id }, data: { passwordHash } });
}

/** Those who are or were in the workspace. */
export async function findPeople(
  { db }: Transaction,
  ids: (string | null | undefined)[],
): Promise<(Person & { email: string })[]> {
  const wanted = uuidsAmong(ids);
  if (wanted.length === 0) return [];
  return db.user.findMany({ where: { id: { in: wanted } }, select: { id: true, name: true, email: true } });
}

/** Names for a page of rows, in one query. People who have left keep theirs, but a ledger outlives accounts. */
export async function readPeople(tx: Transaction, ids: (string | null)[]): Promise<PersonLookup> {
  const names = new Map((await findPeople(tx, ids)).map(({ id, name }) => [id, name]));
  return (id) => ({ id, name: names.get(id) ?? 'A former member' });
}

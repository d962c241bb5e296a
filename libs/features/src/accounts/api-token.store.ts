import type { PageQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { isLately, uuidCursor } from '../core';

/** So that a request seldom costs a write. */
const USE_NOTED_FOR_MS = 60_000;

type Reach = { workspaceId: string; userId?: string };

export function insertApiToken(
  { db }: Transaction,
  data: Prisma.ApiTokenCreateInput,
): Promise<Rows.ApiToken> {
  return db.apiToken.create({ data });
}

export function pageOfApiTokens(
  { db }: Transaction,
  reach: Reach,
  query: PageQuery,
): Promise<Rows.ApiToken[]> {
  return db.apiToken.findMany({
    where: { ...reach, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

export function countLiveTokens({ db, workspaceId }: Transaction, userId: string): Promise<number> {
  return db.apiToken.count({ where: { workspaceId, userId, expiresAt: { gt: new Date() } } });
}

/** Finds a live token, and notes that it was used. */
export async function redeemApiToken({ db }: Transaction, tokenHash: string): Promise<Rows.ApiToken | null> {
  const row = await db.apiToken.findFirst({ where: { tokenHash, expiresAt: { gt: new Date() } } });
  if (row && !(row.lastUsedAt && isLately(row.lastUsedAt, USE_NOTED_FOR_MS)))
    await db.apiToken.updateMany({ where: { id: row.id }, data: { lastUsedAt: new Date() } });
  return row;
}

/** One token, or all of one person's. Returns how many went. */
export async function deleteApiTokens(
  { db }: Transaction,
  where: Partial<Reach> & ({ id: string } | { userId: string }),
): Promise<number> {
  return (await db.apiToken.deleteMany({ where })).count;
}

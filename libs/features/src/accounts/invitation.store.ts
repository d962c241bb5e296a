import type { PageQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { uuidCursor } from '../core';

/** Replaces any earlier one to that address, and drops those that have expired. */
export async function insertInvitation(
  { db, workspaceId }: Transaction,
  data: Prisma.InvitationCreateInput,
): Promise<Rows.Invitation> {
  await db.invitation.deleteMany({
    where: { workspaceId, OR: [{ email: data.email }, { expiresAt: { lt: new Date() } }] },
  });
  return db.invitation.create({ data });
}

export function findInvitation(
  { db, workspaceId }: Transaction,
  tokenHash: string,
): Promise<Rows.Invitation | null> {
  return db.invitation.findFirst({ where: { workspaceId, tokenHash, expiresAt: { gt: new Date() } } });
}

export function pageOfInvitations(
  { db, workspaceId }: Transaction,
  query: PageQuery,
): Promise<Rows.Invitation[]> {
  return db.invitation.findMany({
    where: { workspaceId, expiresAt: { gt: new Date() }, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

/** Returns its address, to only one of two who take it at once. */
export async function takeInvitation(
  { db, workspaceId }: Transaction,
  id: string,
): Promise<string | undefined> {
  const where = { workspaceId, id };
  const row = await db.invitation.findFirst({ where });
  return (await db.invitation.deleteMany({ where })).count > 0 ? row?.email : undefined;
}

export async function deleteInvitationsBy(
  { db, workspaceId }: Transaction,
  inviterId: string,
): Promise<void> {
  await db.invitation.deleteMany({ where: { workspaceId, inviterId } });
}

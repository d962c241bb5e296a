import type { SearchQuery, WorkspaceRole } from '@trails/contracts';
import { column, Prisma, type Transaction } from '@trails/database';
import { found, uuidCursor } from '../core';
import { matching } from './search';

export type Member = Prisma.MembershipGetPayload<{ include: { user: true } }>;
export type Belonging = Prisma.MembershipGetPayload<{ include: { workspace: true } }>;

/** Lets a transaction outside any workspace read the person's own memberships. */
async function actFor({ db }: Transaction, userId: string): Promise<void> {
  await db.$executeRaw`SELECT set_config('trails.person', ${userId}, true)`;
}

/** Needs a transaction outside any workspace. */
export async function listBelongings(
  tx: Transaction,
  userId: string,
  workspaceId?: string,
): Promise<Belonging[]> {
  await actFor(tx, userId);
  return tx.db.membership.findMany({
    where: { userId, workspaceId, removedAt: null },
    include: { workspace: true },
    orderBy: { workspaceId: 'asc' },
  });
}

/** The ids of a person's workspaces, none of which can be deleted until the transaction ends. */
export async function holdWorkspacesOf(tx: Transaction, userId: string): Promise<string[]> {
  await actFor(tx, userId);
  const rows = await tx.rows({ id: column.text })`
    SELECT w.id FROM memberships m JOIN workspaces w ON w.id = m.workspace_id
    WHERE m.user_id = ${userId}::uuid AND m.removed_at IS NULL ORDER BY w.id FOR KEY SHARE OF w`;
  return rows.map(({ id }) => id);
}

/** Also one who has left. */
export async function getMember({ db, workspaceId }: Transaction, userId: string): Promise<Member> {
  return found(
    await db.membership.findFirst({ where: { workspaceId, userId }, include: { user: true } }),
    'person in this workspace',
  );
}

export function pageOfMembers({ db, workspaceId }: Transaction, query: SearchQuery): Promise<Member[]> {
  return db.membership.findMany({
    where: {
      workspaceId,
      removedAt: null,
      userId: { gt: uuidCursor(query) },
      user: matching(query.q, 'name', 'email'),
    },
    include: { user: true },
    orderBy: { userId: 'asc' },
    take: query.limit + 1,
  });
}

export function listMembersEver(
  { db, workspaceId }: Transaction,
  q?: string,
  take?: number,
): Promise<Member[]> {
  return db.membership.findMany({
    where: { workspaceId, user: matching(q, 'name', 'email') },
    take,
    include: { user: true },
    orderBy: { user: { name: 'asc' } },
  });
}

/** All of them, or those with one address. */
export function countMembers({ db, workspaceId }: Transaction, email?: string): Promise<number> {
  return db.membership.count({ where: { workspaceId, removedAt: null, user: { email } } });
}

/** Admins who can act: one whose write access is revoked cannot. */
export function countAdmins({ db, workspaceId }: Transaction): Promise<number> {
  return db.membership.count({ where: { workspaceId, role: 'admin', removedAt: null, revokedReason: null } });
}

/** A revocation stays when someone comes back: only reinstatement lifts it. */
export async function admitMember(
  { db, workspaceId }: Transaction,
  userId: string,
  role: string,
): Promise<void> {
  await db.membership.upsert({
    where: { workspaceId_userId: { workspaceId, userId } },
    create: { workspaceId, userId, role },
    update: { role, removedAt: null },
  });
}

/** False where they are not, or no longer, a member. */
export async function changeMember(
  { db, workspaceId }: Transaction,
  userId: string,
  data: { role?: WorkspaceRole; removedAt?: Date },
): Promise<boolean> {
  return (
    (await db.membership.updateMany({ where: { workspaceId, userId, removedAt: null }, data })).count > 0
  );
}

/** Null gives write access back. */
export async function setRevokedReason(
  { db, workspaceId }: Transaction,
  userId: string,
  revokedReason: string | null,
): Promise<void> {
  await db.membership.updateMany({ where: { workspaceId, userId }, data: { revokedReason } });
}

/** Keeps the people from being revoked until the transaction ends. It comes after any case's lock. */
export async function holdMembers({ db }: Transaction, userIds: string[]): Promise<void> {
  await db.$executeRaw`SELECT FROM memberships WHERE user_id = ANY (${userIds}::uuid[]) ORDER BY user_id FOR SHARE`;
}

/** Keeps the person from contributing until the transaction ends. It comes after any case's lock. */
export async function lockMember({ db }: Transaction, userId: string): Promise<void> {
  await db.$executeRaw`SELECT FROM memberships WHERE user_id = ${userId}::uuid FOR NO KEY UPDATE`;
}

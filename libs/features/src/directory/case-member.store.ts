import type { CaseRole, Person, SearchQuery } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { uuidCursor } from '../core';
import { matching } from './search';

type CaseMemberRow = Rows.CaseMember & { user: Person & { email: string } };

const include = { user: { select: { id: true, name: true, email: true } } };

export function pageOfCaseMembers(
  { db }: Transaction,
  caseId: string,
  query: SearchQuery,
): Promise<CaseMemberRow[]> {
  return db.caseMember.findMany({
    where: { caseId, userId: { gt: uuidCursor(query) }, user: matching(query.q, 'name', 'email') },
    include,
    orderBy: { userId: 'asc' },
    take: query.limit + 1,
  });
}

/** Those of the people who are in the case, by name. */
export async function caseMembersAmong(
  { db }: Transaction,
  caseId: string,
  userIds: string[],
): Promise<Person[]> {
  return db.user.findMany({
    where: { id: { in: userIds }, caseMembers: { some: { caseId } } },
    select: { id: true, name: true },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
  });
}

export async function caseIdsOfMember({ db, workspaceId }: Transaction, userId: string): Promise<string[]> {
  return (await db.caseMember.findMany({ where: { workspaceId, userId }, orderBy: { caseId: 'asc' } })).map(
    ({ caseId }) => caseId,
  );
}

/** Not counting one whose write access is revoked. */
export async function hasOtherAnalyst(
  { db, workspaceId }: Transaction,
  caseId: string,
  userId: string,
): Promise<boolean> {
  const user = { memberships: { some: { workspaceId, revokedReason: null } } };
  return (
    (await db.caseMember.count({ where: { caseId, role: 'analyst', userId: { not: userId }, user } })) > 0
  );
}

export function setCaseMember(
  { db }: Transaction,
  caseId: string,
  userId: string,
  role: CaseRole,
): Promise<Rows.CaseMember> {
  return db.caseMember.upsert({
    where: { caseId_userId: { caseId, userId } },
    create: { caseId, userId, role },
    update: { role },
  });
}

/** From one case, or from all of the workspace's. Returns how many they were in. */
export async function removeFromCases(
  { db, workspaceId }: Transaction,
  userId: string,
  caseId?: string,
): Promise<number> {
  return (await db.caseMember.deleteMany({ where: { workspaceId, userId, caseId } })).count;
}

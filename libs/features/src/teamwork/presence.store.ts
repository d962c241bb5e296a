import { SOCKET_RENEWAL_MS } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { type CaseScope, lately } from '../core';

/** The sockets of a killed API process never say goodbye. They drop out after missing two renewals. */
const GONE_AFTER_MS = 2.5 * SOCKET_RENEWAL_MS;

export async function listPresentIds({ db }: Transaction, caseId: string): Promise<string[]> {
  return (await db.presence.findMany({ where: { caseId, seenAt: lately(GONE_AFTER_MS) } })).map(
    ({ userId }) => userId,
  );
}

export async function notePresence(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  socketId: string,
): Promise<void> {
  const seenAt = new Date();
  await db.presence.upsert({
    where: { caseId_socketId: { caseId, socketId } },
    create: { caseId, socketId, userId, seenAt },
    update: { seenAt },
  });
}

export async function deletePresence({ db }: Transaction, caseId: string, socketId: string): Promise<void> {
  await db.presence.deleteMany({
    where: { caseId, OR: [{ socketId }, { NOT: { seenAt: lately(GONE_AFTER_MS) } }] },
  });
}

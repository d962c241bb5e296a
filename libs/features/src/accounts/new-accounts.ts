import type { Prisma, Transaction } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { Refusal } from '../core';
import { admitMember, insertUser, insertWorkspace } from '../directory';

export class AddressTaken extends Refusal {
  constructor() {
    super(409, 'An account with this e-mail address exists. Sign in to it.');
  }
}

/** Returns the new person's id. Needs a transaction that is outside any workspace. */
export async function addUser(tx: Transaction, data: Prisma.UserCreateManyInput): Promise<string> {
  const userId = await insertUser(tx, data);
  if (!userId) throw new AddressTaken();
  return userId;
}

export async function foundWorkspace(outside: Transaction, name: string, adminId: string): Promise<void> {
  await outside.within(timeOrderedId(), async (tx) => {
    await insertWorkspace(tx, name);
    await admitMember(tx, adminId, 'admin');
  });
}

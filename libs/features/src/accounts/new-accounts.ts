import { enterWorkspace, type Prisma, type Queries, sqlThrough, type Tenant } from '@trails/database';
import { Refusal } from '../platform/refusal';

export class AddressTaken extends Refusal {
  constructor() {
    super(409, 'An account with this e-mail address exists. Sign in to it.');
  }
}

/** Returns the new person's id. Needs a transaction that is outside any workspace. */
export async function addUser(db: Queries, data: Prisma.UserCreateManyInput): Promise<string> {
  const [user] = await db.user.createManyAndReturn({ data, skipDuplicates: true });
  if (!user) throw new AddressTaken();
  return user.id;
}

/** Leaves the transaction inside the new workspace. */
export async function foundWorkspace(db: Queries, name: string, adminId: string): Promise<void> {
  const { id: workspaceId } = await db.workspace.create({ data: { name } });
  await enterWorkspace(sqlThrough(db), workspaceId);
  await db.membership.create({ data: { workspaceId, userId: adminId, role: 'admin' } });
}

/** Steps out of a tenant's transaction to the accounts, which belong to no workspace, and back in. */
export async function amongAccounts<Result>(
  { db, workspaceId }: Tenant,
  work: (db: Queries) => Promise<Result>,
): Promise<Result> {
  await enterWorkspace(sqlThrough(db), '');
  const result = await work(db);
  await enterWorkspace(sqlThrough(db), workspaceId);
  return result;
}

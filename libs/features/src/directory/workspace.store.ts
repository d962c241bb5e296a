import type { WorkspaceChange } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { found } from '../core';

export function findWorkspace({ db, workspaceId }: Transaction): Promise<Rows.Workspace | null> {
  return db.workspace.findUnique({ where: { id: workspaceId } });
}

export async function getWorkspace(tx: Transaction): Promise<Rows.Workspace> {
  return found(await findWorkspace(tx), 'workspace');
}

/** Needs a transaction outside any workspace. */
export async function listWorkspaceIds(
  { db }: Transaction,
  { suspended, afterId, take }: { suspended?: boolean; afterId?: string; take?: number } = {},
): Promise<string[]> {
  const rows = await db.workspace.findMany({
    where: { suspended, id: { gt: afterId } },
    select: { id: true },
    orderBy: { id: 'asc' },
    take,
  });
  return rows.map(({ id }) => id);
}

/** Makes the workspace that the transaction was opened for. */
export async function insertWorkspace({ db, workspaceId }: Transaction, name: string): Promise<void> {
  await db.workspace.create({ data: { id: workspaceId, name } });
}

export async function updateWorkspace(
  { db, workspaceId }: Transaction,
  data: WorkspaceChange & { name?: string },
): Promise<void> {
  await db.workspace.update({ where: { id: workspaceId }, data });
}

/** False unless it was suspended. */
export async function deleteSuspendedWorkspace({ db, workspaceId }: Transaction): Promise<boolean> {
  return (await db.workspace.deleteMany({ where: { id: workspaceId, suspended: true } })).count > 0;
}

/** Orders changes to a workspace's people, so that two admins cannot each remove the other. It comes before any case's. */
export async function lockWorkspace(tx: Transaction): Promise<void> {
  const rows = await tx.rows(
    {},
  )`SELECT id FROM workspaces WHERE id = ${tx.workspaceId}::uuid FOR NO KEY UPDATE`;
  found(rows.at(0), 'workspace');
}

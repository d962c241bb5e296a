import type { Tenant } from '@trails/database';
import { Refusal } from '../platform/refusal';

export async function readStorageBytes({ db, workspaceId }: Tenant): Promise<number> {
  const [{ bytes }] = await db.$queryRaw<{ bytes: number }[]>`
    SELECT coalesce(sum(d.size_bytes), 0)::float8 AS bytes
    FROM cases c JOIN documents d ON d.case_id = c.id WHERE c.workspace_id = ${workspaceId}::uuid`;
  return bytes;
}

/**
 * Call it once a transaction has added its documents: a workspace's uploads take turns from here to
 * their commit. The refusal gives no total, which would tell of other people's cases.
 */
export async function enforceStorageQuota(tenant: Tenant): Promise<void> {
  const { db, workspaceId } = tenant;
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('storage' || ${workspaceId}::uuid, 0))`;
  const { storageMegabytes } = await db.workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  if ((await readStorageBytes(tenant)) <= storageMegabytes * 1e6) return;
  throw new Refusal(
    413,
    `These files would take the workspace past its storage quota of ${storageMegabytes} MB, so none was stored. ` +
      "An admin can delete cases, or ask the server's operator for more.",
  );
}

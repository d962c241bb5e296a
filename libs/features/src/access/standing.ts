import type { CaseAccess, WorkspaceAccess } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';
import type { Refusal } from '../platform/refusal';
import { judgeAccess, type Standing } from './access-rules';

export async function readStanding(
  tenant: SqlTenant,
  userId: string,
  caseId?: string,
): Promise<Standing | null> {
  const rows = await tenant.sql<Standing>`
    SELECT m.role AS "workspaceRole", m.revoked_reason AS "revokedReason",
           w.suspended, w.requests_per_minute AS "requestsPerMinute",
           c.id IS NOT NULL AS "caseExists", c.closed IS TRUE AS "caseClosed", cm.role AS "caseRole"
    FROM memberships m
    JOIN workspaces w ON w.id = m.workspace_id
    LEFT JOIN cases c ON c.workspace_id = m.workspace_id AND c.id = ${caseId ?? null}::uuid
    LEFT JOIN case_members cm ON cm.case_id = c.id AND cm.user_id = m.user_id
    WHERE m.workspace_id = ${tenant.workspaceId}::uuid AND m.user_id = ${userId}::uuid AND m.removed_at IS NULL`;
  return rows.at(0) ?? null;
}

/** The rule that routes and socket events meet, for a job's commit. Null means allowed. */
export async function checkAccess(
  tenant: SqlTenant,
  access: WorkspaceAccess | CaseAccess,
  { userId, caseId }: { userId: string; caseId?: string },
): Promise<Refusal | null> {
  return judgeAccess(access, await readStanding(tenant, userId, caseId));
}

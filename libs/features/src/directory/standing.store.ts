import { caseRoleSchema, workspaceRoleSchema } from '@trails/contracts';
import { column, type Transaction } from '@trails/database';
import { z } from 'zod';

const standing = {
  workspaceRole: workspaceRoleSchema,
  revokedReason: column.textOrNull,
  suspended: column.flag,
  requestsPerMinute: column.number,
  caseExists: column.flag,
  caseClosed: column.flag,
  caseRole: caseRoleSchema.nullable(),
};

/** A person's place in a workspace, and in the case that a request names. */
export type Standing = z.output<z.ZodObject<typeof standing>>;

/** Every request asks this, so it is one statement and not Prisma's four. */
export async function readStanding(
  tx: Transaction,
  userId: string,
  caseId?: string,
): Promise<Standing | null> {
  const rows = await tx.rows(standing)`
    SELECT m.role AS "workspaceRole", m.revoked_reason AS "revokedReason", w.suspended,
      w.requests_per_minute AS "requestsPerMinute",
      c.id IS NOT NULL AS "caseExists", c.closed IS TRUE AS "caseClosed", cm.role AS "caseRole"
    FROM memberships m
    JOIN workspaces w ON w.id = m.workspace_id
    LEFT JOIN cases c ON c.workspace_id = m.workspace_id AND c.id = ${caseId ?? null}::uuid
    LEFT JOIN case_members cm ON cm.case_id = c.id AND cm.user_id = m.user_id
    WHERE m.workspace_id = ${tx.workspaceId}::uuid AND m.user_id = ${userId}::uuid AND m.removed_at IS NULL`;
  return rows.at(0) ?? null;
}

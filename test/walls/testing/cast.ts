import { randomUUID } from 'node:crypto';
import { createToken } from '@trails/features/core';

const analyst = { role: 'member', caseRole: 'analyst' };
const boss = { role: 'admin', caseRole: 'analyst' };

/** Everyone who might call. `role` and `caseRole` are in the workspace and the case that are called on. */
export const cast = {
  signedOut: null,
  otherWorkspace: {},
  operator: { operator: true },
  removed: { ...boss, removed: true },
  otherCase: { role: 'member' },
  viewer: { role: 'member', caseRole: 'viewer' },
  analyst,
  revoked: { ...analyst, revoked: true },
  reviewer: { role: 'reviewer' },
  admin: { role: 'admin' },
  revokedAdmin: { role: 'admin', revoked: true },
  readToken: { ...boss, operator: true, token: { scope: 'read' } },
  writeToken: { ...boss, token: { scope: 'write' } },
  adminToken: { ...boss, operator: true, token: { scope: 'admin' } },
  viewersAdminToken: { role: 'member', caseRole: 'viewer', token: { scope: 'admin' } },
  otherCaseToken: { ...boss, token: { scope: 'admin', otherCase: true } },
  otherWorkspaceToken: { ...boss, token: { scope: 'admin', otherWorkspace: true } },
};

/** A new workspace and case with one person of the cast, who is also an admin and an analyst elsewhere. */
export async function stage(client, person, { closed = false, suspended = false } = {}) {
  const [workspaceId, otherWorkspaceId, caseId, otherCaseId, userId] = Array.from({ length: 5 }, () =>
    randomUUID(),
  );
  const params = { workspaceId, caseId };
  const { token, tokenHash } = createToken();
  const { role, caseRole, operator = false, revoked, removed, token: grant } = person ?? {};
  const statements = [
    `INSERT INTO workspaces (id, name, suspended) VALUES ('${workspaceId}', 'A', ${suspended}), ('${otherWorkspaceId}', 'B', false)`,
    `INSERT INTO cases (id, workspace_id, title, description, closed)
     VALUES ('${caseId}', '${workspaceId}', 'A', '', ${closed}), ('${otherCaseId}', '${workspaceId}', 'B', '', false)`,
    `INSERT INTO users (id, email, name, operator) VALUES ('${userId}', '${userId}@example.com', 'Someone', ${operator})`,
    `INSERT INTO memberships VALUES ('${otherWorkspaceId}', '${userId}', 'admin')`,
    role &&
      `INSERT INTO memberships (workspace_id, user_id, role, revoked_reason, removed_at)
       VALUES ('${workspaceId}', '${userId}', '${role}', ${revoked ? `'forgery'` : 'NULL'}, ${removed ? 'now()' : 'NULL'})`,
    role && `INSERT INTO case_members VALUES ('${workspaceId}', '${otherCaseId}', '${userId}', 'analyst')`,
    caseRole && `INSERT INTO case_members VALUES ('${workspaceId}', '${caseId}', '${userId}', '${caseRole}')`,
    grant
      ? `INSERT INTO api_tokens (id, workspace_id, case_id, user_id, token_hash, name, scope, expires_at)
         VALUES ('${userId}', '${grant.otherWorkspace ? otherWorkspaceId : workspaceId}',
           ${grant.otherCase ? `'${otherCaseId}'` : 'NULL'}, '${userId}', '${tokenHash}', 'A', '${grant.scope}', now() + '1 day')`
      : `INSERT INTO sessions VALUES ('${userId}', '${tokenHash}', '${userId}', now() + '1 day')`,
  ];
  await client.query(statements.filter(Boolean).join(';'));
  const headers = grant ? { authorization: `Bearer trails_${token}` } : { cookie: `trails_session=${token}` };
  return { params, headers: person ? headers : {} };
}

import { z } from 'zod';

export const workspaceRoleSchema = z.enum(['admin', 'reviewer', 'member']);
export type WorkspaceRole = z.infer<typeof workspaceRoleSchema>;

export const caseRoleSchema = z.enum(['analyst', 'viewer']);
export type CaseRole = z.infer<typeof caseRoleSchema>;

/** Rules that need a `workspaceId` parameter. */
export type WorkspaceAccess =
  /** Anyone in the workspace. */
  | 'workspace:member'
  /** Anyone in the workspace whose write access is not revoked. */
  | 'workspace:contribute'
  /** Admins and reviewers. Such a route never returns evidence text. */
  | 'workspace:oversee'
  | 'workspace:admin';

/** Rules that need `workspaceId` and `caseId` parameters. */
export type CaseAccess =
  /** Members of the case. */
  | 'case:read'
  /** Analysts of the case whose write access is not revoked. */
  | 'case:write'
  /** As `case:write`, or a workspace admin. Never returns evidence text. */
  | 'case:manage'
  /** Members of the case, admins and reviewers. Never returns evidence text. */
  | 'case:oversee'
  /** Workspace admins. Never returns evidence text. */
  | 'case:admin';

/** Who may call a route or send a socket event. */
export type Access = 'public' | 'signed-in' | 'operator' | WorkspaceAccess | CaseAccess;

/** Each includes those before it. A token never allows more than its owner may do. */
export const tokenScopeSchema = z.enum(['read', 'write', 'admin']);
export type TokenScope = z.infer<typeof tokenScopeSchema>;

/** What the guard needs to know of a route or socket event. */
export interface AccessRule {
  access: Access;
  method?: string;
  /** Changes nothing, though it is no GET. Read tokens and closed cases allow it. */
  readOnly?: true;
  /** Lets API tokens call a `signed-in` route, which is otherwise for sessions only. */
  allowTokens?: true;
  /** Lets a token for one case call a workspace's route. The handler must keep to that case. */
  allowCaseTokens?: true;
  /** Refused to API tokens, because it would let one outlive itself. */
  sessionOnly?: true;
}

/** Where there is no method to tell by, the rules for changing things are taken to change things. */
export function changesSomething({ access, method, readOnly }: AccessRule): boolean {
  if (readOnly) return false;
  return method ? method !== 'GET' : /:(contribute|write|manage|admin)$/.test(access);
}

/** The least scope that an API token needs for a rule, or null where no token will do. */
export function tokenScopeFor(rule: AccessRule): TokenScope | null {
  if (rule.access === 'public' || rule.allowTokens) return 'read';
  if (rule.sessionOnly || rule.access === 'signed-in' || rule.access === 'operator') return null;
  if (/:(manage|admin)$/.test(rule.access)) return 'admin';
  return changesSomething(rule) ? 'write' : 'read';
}

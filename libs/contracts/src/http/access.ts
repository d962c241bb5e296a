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

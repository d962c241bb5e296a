import { z } from 'zod';
import { defineRoutes, pageOf, pageQuery, timestampSchema, WORKSPACE_PATH, workspaceParams } from '../http';
import { emailSchema, nameSchema } from './accounts';
import { issuedInvitationSchema } from './people';

export const quotasSchema = z.object({
  storageMegabytes: z.int32().min(1).describe('Uploaded files, in millions of bytes'),
  requestsPerMinute: z.int32().min(60).describe('At each API process. One person may use half'),
  concurrentJobs: z.int32().min(1).max(1000).describe('Runs at once. Slower kinds of job get a share of it'),
});
export type Quotas = z.infer<typeof quotasSchema>;

export const workspaceSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    suspended: z.boolean(),
    createdAt: timestampSchema,
    quotas: quotasSchema,
    usage: z.object({ storageBytes: z.int(), people: z.int(), admins: z.int(), pendingJobs: z.int() }),
  })
  .meta({ id: 'Workspace' });
export type WorkspaceSummary = z.infer<typeof workspaceSchema>;

export const workspaceChangeSchema = quotasSchema.extend({ suspended: z.boolean() }).partial();
export type WorkspaceChange = z.infer<typeof workspaceChangeSchema>;

const OPERATED_PATH = `/operator${WORKSPACE_PATH}`;

export const workspaceRoutes = defineRoutes({
  getWorkspace: {
    method: 'GET',
    path: WORKSPACE_PATH,
    access: 'workspace:oversee',
    summary: "Read a workspace's quotas and its use of them",
    params: workspaceParams,
    response: workspaceSchema,
  },
  renameWorkspace: {
    method: 'PATCH',
    path: WORKSPACE_PATH,
    access: 'workspace:admin',
    summary: 'Rename a workspace',
    params: workspaceParams,
    body: z.object({ name: nameSchema }),
  },
  listWorkspaces: {
    method: 'GET',
    path: '/operator/workspaces',
    access: 'operator',
    summary: "List the server's workspaces",
    query: pageQuery,
    response: pageOf(workspaceSchema),
  },
  createWorkspace: {
    method: 'POST',
    path: '/operator/workspaces',
    access: 'operator',
    summary: 'Create a workspace, with an invitation for its first admin',
    body: z.object({ name: nameSchema, adminEmail: emailSchema }),
    response: z.object({ id: z.uuid(), invitation: issuedInvitationSchema }),
    status: 201,
  },
  changeWorkspace: {
    method: 'PATCH',
    path: OPERATED_PATH,
    access: 'operator',
    summary: "Change a workspace's quotas, or suspend or resume it",
    params: workspaceParams,
    body: workspaceChangeSchema,
  },
  inviteWorkspaceAdmin: {
    method: 'POST',
    path: `${OPERATED_PATH}/admin-invitation`,
    access: 'operator',
    summary: 'Invite an admin to a workspace that has none who can act',
    params: workspaceParams,
    body: z.object({ email: emailSchema }),
    response: issuedInvitationSchema,
    status: 201,
  },
  deleteWorkspace: {
    method: 'DELETE',
    path: OPERATED_PATH,
    access: 'operator',
    summary: 'Delete a suspended workspace and everything in it',
    params: workspaceParams,
  },
});

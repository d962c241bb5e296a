import { z } from 'zod';
import {
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  searchQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
  workspaceRoleSchema,
} from '../http';
import { accountSchema, emailSchema, linkTokenSchema, nameSchema, passwordSchema } from './accounts';

export const workspaceMemberSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    email: z.string(),
    role: workspaceRoleSchema,
    revoked: z.boolean(),
  })
  .meta({ id: 'WorkspaceMember' });
export type WorkspaceMember = z.infer<typeof workspaceMemberSchema>;

export const invitationSchema = z
  .object({ id: z.uuid(), email: z.string(), role: workspaceRoleSchema, expiresAt: timestampSchema })
  .meta({ id: 'Invitation' });
export type Invitation = z.infer<typeof invitationSchema>;

export const newInvitationSchema = z.object({
  email: emailSchema,
  role: workspaceRoleSchema.default('member'),
  days: z.int().min(1).max(30).default(7).describe('How long the link lasts'),
});
export type NewInvitation = z.output<typeof newInvitationSchema>;

export const linkSecretSchema = z
  .string()
  .describe('Works once, and is shown only now. The server sends no e-mail');
export const issuedInvitationSchema = invitationSchema.extend({ url: linkSecretSchema });

export const invitationPreviewSchema = z.object({
  workspaceId: z.uuid(),
  workspaceName: z.string(),
  email: z.string(),
  role: workspaceRoleSchema,
  hasAccount: z.boolean(),
});
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

const memberParams = workspaceParams.extend({ userId: idSchema });

export const peopleRoutes = defineRoutes({
  listWorkspaceMembers: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/members`,
    access: 'workspace:member',
    summary: "List a workspace's people",
    params: workspaceParams,
    query: searchQuery,
    response: pageOf(workspaceMemberSchema),
  },
  setWorkspaceRole: {
    method: 'PUT',
    path: `${WORKSPACE_PATH}/members/:userId`,
    access: 'workspace:admin',
    summary: "Change a person's role. The last admin keeps theirs",
    params: memberParams,
    body: z.object({ role: workspaceRoleSchema }),
  },
  removeWorkspaceMember: {
    method: 'DELETE',
    path: `${WORKSPACE_PATH}/members/:userId`,
    access: 'workspace:admin',
    summary: 'Remove a person from the workspace and its cases. Their work stays',
    params: memberParams,
  },
  createPasswordReset: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/members/:userId/password-reset`,
    access: 'workspace:admin',
    sessionOnly: true,
    summary: 'Make a link that sets a new password, for someone all of whose workspaces you administer',
    params: memberParams,
    response: z.object({ url: linkSecretSchema, expiresAt: timestampSchema }),
    status: 201,
  },
  createInvitation: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/invitations`,
    access: 'workspace:admin',
    summary: 'Invite someone by a single-use link. It replaces any earlier one for their address',
    params: workspaceParams,
    body: newInvitationSchema,
    response: issuedInvitationSchema,
    status: 201,
  },
  listInvitations: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/invitations`,
    access: 'workspace:admin',
    summary: 'List the invitations that are still open',
    params: workspaceParams,
    query: pageQuery,
    response: pageOf(invitationSchema),
  },
  withdrawInvitation: {
    method: 'DELETE',
    path: `${WORKSPACE_PATH}/invitations/:invitationId`,
    access: 'workspace:admin',
    summary: 'Withdraw an invitation',
    params: workspaceParams.extend({ invitationId: idSchema }),
  },
  previewInvitation: {
    method: 'POST',
    path: '/invitation/preview',
    access: 'public',
    summary: 'Read what an invitation offers, without using it',
    body: z.object({ token: linkTokenSchema }),
    response: invitationPreviewSchema,
  },
  acceptInvitation: {
    method: 'POST',
    path: '/invitation/accept',
    access: 'signed-in',
    summary: 'Accept an invitation to your address',
    body: z.object({ token: linkTokenSchema }),
    response: accountSchema,
  },
  signUpByInvitation: {
    method: 'POST',
    path: '/invitation/sign-up',
    access: 'public',
    summary: 'Accept an invitation by creating an account, and sign in',
    body: z.object({ token: linkTokenSchema, name: nameSchema, password: passwordSchema }),
    response: accountSchema,
    status: 201,
  },
});

import { z } from 'zod';
import {
  defineRoutes,
  pageOf,
  pageQuery,
  WORKSPACE_PATH,
  workspaceParams,
  workspaceRoleSchema,
} from '../http';

export const nameSchema = z.string().trim().min(1).max(200);
export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email());
export const passwordSchema = z.string().min(10, 'Use at least 10 characters').max(1024);

export const personSchema = z.object({ id: z.uuid(), name: z.string() }).meta({ id: 'Person' });
export type Person = z.infer<typeof personSchema>;

export const accountSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    email: z.string(),
    operator: z.boolean(),
    workspaces: z.array(
      z.object({
        id: z.uuid(),
        name: z.string(),
        role: workspaceRoleSchema,
        revokedReason: z.string().nullable().describe('Set while write access is revoked'),
      }),
    ),
  })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof accountSchema>;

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

export const accountRoutes = defineRoutes({
  getSetup: {
    method: 'GET',
    path: '/setup',
    access: 'public',
    summary: 'Tell whether the server still needs its first account',
    response: z.object({ needed: z.boolean() }),
  },
  completeSetup: {
    method: 'POST',
    path: '/setup',
    access: 'public',
    summary: 'Create the first account and workspace with the one-time token, and sign in',
    body: z.object({
      token: z.string().min(1).max(200),
      name: nameSchema,
      email: emailSchema,
      password: passwordSchema,
      workspaceName: nameSchema,
    }),
    response: accountSchema,
    status: 201,
  },
  signIn: {
    method: 'POST',
    path: '/session',
    access: 'public',
    summary: 'Sign in with a password; sets the session cookie',
    body: z.object({ email: emailSchema, password: z.string().min(1).max(1024) }),
    response: accountSchema,
  },
  signOut: { method: 'DELETE', path: '/session', access: 'signed-in', summary: 'Sign out' },
  getAccount: {
    method: 'GET',
    path: '/me',
    access: 'signed-in',
    summary: 'Read your account and its workspaces',
    response: accountSchema,
  },
  listWorkspaceMembers: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/members`,
    access: 'workspace:member',
    summary: "List a workspace's people",
    params: workspaceParams,
    query: pageQuery,
    response: pageOf(workspaceMemberSchema),
  },
});

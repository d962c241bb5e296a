import { z } from 'zod';
import { defineRoutes, workspaceRoleSchema } from '../http';

export const nameSchema = z.string().trim().min(1).max(200);
export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email()).meta({ format: 'email' });
export const passwordSchema = z.string().min(10, 'Use at least 10 characters').max(1024);

export const linkTokenSchema = z.string().min(1).max(200).describe('The part of the link after `#`');

export const newAccountSchema = z.object({
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
  workspaceName: nameSchema,
});
export type NewAccount = z.infer<typeof newAccountSchema>;

/** Why single sign-on did not let someone in. The page that they return to is given one, as `problem`. */
export const singleSignOnProblems = {
  failed: 'Single sign-on did not finish. Try again.',
  'no-account': 'You have no account here. Ask an admin for an invitation.',
  unverified:
    'Your provider does not say that your e-mail address is verified. Ask an admin for an invitation, and sign in from its page.',
  'address-taken':
    'An account with your e-mail address exists. Sign in with its password, then connect single sign-on under Account.',
  'identity-taken': 'That identity is already connected to another account.',
  invitation: 'The invitation has been used, withdrawn or has expired. Ask for a new one.',
  'other-account':
    'Your provider signed you in to an account with another address than the one invited. Sign out at your provider and try again, or ask for an invitation to that address.',
} as const;
export type SingleSignOnProblem = keyof typeof singleSignOnProblems;

export const personSchema = z.object({ id: z.uuid(), name: z.string() }).meta({ id: 'Person' });
export type Person = z.infer<typeof personSchema>;

export const accountSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    email: z.string(),
    operator: z.boolean(),
    hasPassword: z.boolean(),
    hasSingleSignOn: z.boolean(),
    workspaces: z.array(
      z.object({
        id: z.uuid(),
        name: z.string(),
        role: workspaceRoleSchema,
        revokedReason: z.string().nullable().describe('Set while write access is revoked'),
        suspended: z.boolean(),
      }),
    ),
  })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof accountSchema>;

export const accountRoutes = defineRoutes({
  getSetup: {
    method: 'GET',
    path: '/setup',
    access: 'public',
    summary: 'Tell whether the server still needs its first account',
    response: z.object({
      needed: z.boolean(),
      modelBytes: z.int().describe('The download that `onDevice` starts'),
    }),
  },
  completeSetup: {
    method: 'POST',
    path: '/setup',
    access: 'public',
    summary: 'Create the first account and workspace with the one-time token, and sign in',
    body: newAccountSchema.extend({
      token: linkTokenSchema,
      onDevice: z
        .boolean()
        .default(false)
        .describe('True downloads the on-device models, and makes them the default scorer'),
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
  signOut: {
    method: 'DELETE',
    path: '/session',
    access: 'signed-in',
    allowTokens: true,
    summary: 'Sign out: end the session, or revoke the API token, that makes this call',
  },
  getAccount: {
    method: 'GET',
    path: '/me',
    access: 'signed-in',
    allowTokens: true,
    summary: "Read your account and its workspaces; with an API token, only the token's",
    response: accountSchema,
  },
  updateAccount: {
    method: 'PATCH',
    path: '/me',
    access: 'signed-in',
    summary: 'Change your name',
    body: z.object({ name: nameSchema }),
  },
  changePassword: {
    method: 'PUT',
    path: '/me/password',
    access: 'signed-in',
    summary: 'Change your password. Your other sessions end',
    body: z.object({ currentPassword: z.string().min(1).max(1024), password: passwordSchema }),
  },
  previewPasswordReset: {
    method: 'POST',
    path: '/password-reset/preview',
    access: 'public',
    summary: 'Read whose password a reset link sets, without using it',
    body: z.object({ token: linkTokenSchema }),
    response: z.object({ email: z.string() }),
  },
  resetPassword: {
    method: 'POST',
    path: '/password-reset',
    access: 'public',
    summary: "Set a password with a reset link's token, and sign in. Other sessions and all API tokens end",
    body: z.object({ token: linkTokenSchema, password: passwordSchema }),
    response: accountSchema,
  },
  getSignInOptions: {
    method: 'GET',
    path: '/sign-in-options',
    access: 'public',
    summary: 'Tell which ways in this server offers',
    response: z.object({
      openSignUp: z.boolean(),
      singleSignOn: z.string().nullable().describe("The provider's name, where there is one"),
    }),
  },
  signUp: {
    method: 'POST',
    path: '/accounts',
    access: 'public',
    summary: 'Create an account with a workspace of its own, where the server allows open sign-up',
    body: newAccountSchema,
    response: accountSchema,
    status: 201,
  },
  startSingleSignOn: {
    method: 'POST',
    path: '/sso',
    access: 'public',
    summary: 'Begin single sign-on. Send the browser to the URL in the reply',
    body: z.object({
      next: z.string().regex(/^\/\w/).max(2000).optional().describe('The page to arrive at'),
      invitation: linkTokenSchema.optional().describe('An invitation to accept on arrival'),
    }),
    response: z.object({ url: z.string() }),
  },
  connectSingleSignOn: {
    method: 'POST',
    path: '/me/sso',
    access: 'signed-in',
    summary: 'Begin connecting single sign-on to your account. Send the browser to the URL in the reply',
    response: z.object({ url: z.string() }),
  },
  finishSingleSignOn: {
    method: 'GET',
    path: '/sso/callback',
    access: 'public',
    summary: 'Where the provider sends the browser back to',
    status: 303,
  },
});

import { z } from 'zod';
import {
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  timestampSchema,
  tokenScopeSchema,
  WORKSPACE_PATH,
  workspaceParams,
} from '../http';
import { nameSchema, personSchema } from './accounts';

export const apiTokenSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    scope: tokenScopeSchema,
    caseId: z.uuid().nullable().describe('Set where the token works in one case only'),
    owner: personSchema,
    createdAt: timestampSchema,
    expiresAt: timestampSchema,
    lastUsedAt: timestampSchema.nullable().describe('To the minute'),
  })
  .meta({ id: 'ApiToken' });
export type ApiToken = z.infer<typeof apiTokenSchema>;

export const newApiTokenSchema = z.object({
  name: nameSchema,
  scope: tokenScopeSchema.default('read'),
  caseId: z.uuid().optional(),
  days: z.int().min(1).max(366).default(30).describe('How long it lasts'),
});
export type NewApiToken = z.output<typeof newApiTokenSchema>;

export const apiTokenRoutes = defineRoutes({
  createApiToken: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/tokens`,
    access: 'workspace:member',
    sessionOnly: true,
    summary: 'Create a personal API token for this workspace',
    params: workspaceParams,
    body: newApiTokenSchema,
    response: apiTokenSchema.extend({ token: z.string().describe('Shown only now') }),
    status: 201,
  },
  listApiTokens: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/tokens`,
    access: 'workspace:member',
    sessionOnly: true,
    summary: "List your API tokens, newest first; for an admin, everyone's",
    params: workspaceParams,
    query: pageQuery,
    response: pageOf(apiTokenSchema),
  },
  revokeApiToken: {
    method: 'DELETE',
    path: `${WORKSPACE_PATH}/tokens/:tokenId`,
    access: 'workspace:member',
    sessionOnly: true,
    summary: "Revoke one of your API tokens; for an admin, anyone's",
    params: workspaceParams.extend({ tokenId: idSchema }),
  },
});

import {
  IDEMPOTENCY_HEADER,
  idempotencyKeySchema,
  problemSchema,
  routes,
  type RouteSpec,
  successStatus,
  tokenScopeFor,
} from '@trails/contracts';
import { describeAccess } from '@trails/features/access';
import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { SESSION_COOKIE } from '../auth/session-cookie';

const binary = z.string().meta({ format: 'binary' });

const idempotencyHeader = z.object({
  [IDEMPOTENCY_HEADER]: idempotencyKeySchema.optional().describe('A repeat within a day makes nothing new'),
});

const INTRODUCTION = [
  'Send an API token as `Authorization: Bearer trails_...`, or sign in for a session cookie.',
  'Every refusal is an RFC 9457 problem, and what you may not see answers 404.',
  'A list has a `nextCursor` while there is more: pass it as `cursor`.',
].join(' ');

/** The first word of the path below the case or workspace that a route is about. */
function tagOf({ path, access }: RouteSpec): string {
  if (access === 'operator') return 'operator';
  if (!path.startsWith('/workspaces/')) return /^\/(health|ready|openapi)/.test(path) ? 'server' : 'account';
  const [, , , inWorkspace = 'workspace', , inCase] = path.split('/');
  return inWorkspace === 'cases' && inCase ? `case: ${inCase}` : inWorkspace;
}

function describeCallers(spec: RouteSpec): Pick<ZodOpenApiOperationObject, 'description' | 'security'> {
  if (spec.access === 'public') return { description: 'For anyone.', security: [] };
  const scope = tokenScopeFor(spec);
  const tokens = scope ? `An API token needs the \`${scope}\` scope.` : 'API tokens are refused.';
  return {
    description: `For ${describeAccess(spec.access)}. ${tokens}`,
    security: scope ? [{ session: [] }, { token: [] }] : [{ session: [] }],
  };
}

function describeOperation(operationId: string, spec: RouteSpec): ZodOpenApiOperationObject {
  const request = spec.upload
    ? { 'multipart/form-data': { schema: z.object({ files: z.array(binary).min(1) }) } }
    : spec.body && { 'application/json': { schema: spec.body } };
  const reply = spec.download
    ? { [spec.download]: { schema: spec.download === 'application/json' ? z.looseObject({}) : binary } }
    : spec.response && { 'application/json': { schema: spec.response } };
  return {
    operationId,
    summary: spec.summary,
    tags: [tagOf(spec)],
    ...describeCallers(spec),
    requestParams: {
      ...(spec.params && { path: spec.params }),
      ...(spec.query && { query: spec.query }),
      ...(spec.idempotent && { header: idempotencyHeader }),
    },
    requestBody: request && { required: true, content: request },
    responses: {
      [successStatus(spec)]: { description: 'Success', content: reply },
      default: {
        description: 'A refusal or failure',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}

export function describeApi(): Record<string, unknown> {
  const paths: ZodOpenApiPathsObject = {};
  for (const [name, spec] of Object.entries<RouteSpec>(routes)) {
    const path = `/api${spec.path.replace(/:(\w+)/g, '{$1}')}`;
    paths[path] = { ...paths[path], [spec.method.toLowerCase()]: describeOperation(name, spec) };
  }
  return {
    ...createDocument({
      openapi: '3.1.0',
      info: { title: 'Pheromone Trails', version: '1', description: INTRODUCTION },
      security: [{ session: [] }, { token: [] }],
      components: {
        securitySchemes: {
          session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
          token: { type: 'http', scheme: 'bearer' },
        },
      },
      paths,
    }),
  };
}

import { problemSchema, routes, type RouteSpec, successStatus } from '@trails/contracts';
import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { SESSION_COOKIE } from '../auth/session-cookie';

const binary = z.string().meta({ format: 'binary' });

function describeOperation(operationId: string, spec: RouteSpec): ZodOpenApiOperationObject {
  const request = spec.upload
    ? { 'multipart/form-data': { schema: z.object({ files: z.array(binary).min(1) }) } }
    : spec.body && { 'application/json': { schema: spec.body } };
  const reply = spec.download
    ? { [spec.download]: { schema: binary } }
    : spec.response && { 'application/json': { schema: spec.response } };
  return {
    operationId,
    summary: spec.summary,
    description: `Access: \`${spec.access}\`.`,
    ...(spec.access === 'public' && { security: [] }),
    requestParams: { ...(spec.params && { path: spec.params }), ...(spec.query && { query: spec.query }) },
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
      info: { title: 'Pheromone Trails', version: '1' },
      security: [{ session: [] }],
      components: { securitySchemes: { session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE } } },
      paths,
    }),
  };
}

import { z } from 'zod';
import { defineRoutes } from '../http';

export const systemRoutes = defineRoutes({
  getHealth: {
    method: 'GET',
    path: '/health',
    access: 'public',
    summary: 'Tell whether the server and its database answer',
    response: z.object({ status: z.literal('ok') }),
  },
  getOpenApi: {
    method: 'GET',
    path: '/openapi.json',
    access: 'public',
    summary: 'Read this description of the API',
    response: z.record(z.string(), z.unknown()),
  },
});

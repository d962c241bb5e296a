import { randomUUID } from 'node:crypto';
import { Log, Metrics } from '@trails/features/core';
import type { RequestHandler } from 'express';

export const REQUEST_ID_HEADER = 'x-request-id';
const USABLE_ID = /^[\w-]{8,64}$/;

/** Gives each request an id, or keeps a proxy's. Only the route's pattern is logged: a query may hold evidence. */
export function observeRequests(log: Log, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const startedAtMs = performance.now();
    const given = request.get(REQUEST_ID_HEADER) ?? '';
    const requestId = USABLE_ID.test(given) ? given : randomUUID();
    response.setHeader(REQUEST_ID_HEADER, requestId).once('finish', () => {
      const route = (request.route as { path?: string } | undefined)?.path ?? 'other';
      const labels = { method: request.method, route, status: response.statusCode };
      const durationMs = performance.now() - startedAtMs;
      metrics.requestSeconds.observe(labels, durationMs / 1000);
      log.info('request', { requestId, ...labels, durationMs: Math.round(durationMs) });
    });
    // A download that breaks off has sent its status already, and never finishes.
    response.once(
      'close',
      () => response.errored && log.error('A reply broke off', response.errored, { requestId }),
    );
    next();
  };
}

import { promisify } from 'node:util';
import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { DEFAULT_BODY_BYTES, routes, type RouteSpec } from '@trails/contracts';
import { AccessService } from '@trails/features/access';
import { parseBody, parseInput, Refusal } from '@trails/features/core';
import { raw, type Request, type Response } from 'express';
import type { Observable } from 'rxjs';
import { Authenticator } from '../auth/authenticator';
import { readIdempotency } from './idempotency-key';
import { readUpload } from './read-upload';
import { type ApiRequest, routeNameOf } from './route';

const SLOW_BODY_MS = 100;

async function readBody(request: Request, response: Response, limit: number): Promise<Uint8Array> {
  if (request.headers['content-type'] && request.is('application/json') === false) {
    throw new Refusal(415, 'Send the body as application/json.');
  }
  try {
    await promisify(raw({ limit, type: 'application/json' }))(request, response);
  } catch (error) {
    const { status, message } = error as { status?: number; message: string };
    if (status === 413)
      throw new Refusal(413, `The body is over this route's limit of ${limit / 2 ** 20} MB.`);
    throw new Refusal(400, `The body is not JSON: ${message}`);
  }
  return (request.body as Buffer | undefined) ?? new Uint8Array();
}

/** Reads and checks a request's input. It runs after the guard, so no stranger's body is ever buffered. */
@Injectable()
export class InputInterceptor implements NestInterceptor {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly access: AccessService,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const name = routeNameOf(context.getHandler());
    if (!name) return next.handle();
    const spec: RouteSpec = routes[name];
    const request = context.switchToHttp().getRequest<Request & ApiRequest>();
    const response = context.switchToHttp().getResponse<Response>();
    const params = spec.params && parseInput(spec.params, request.params, 'path');
    const limit = spec.maxBodyBytes ?? DEFAULT_BODY_BYTES;
    const query = spec.query && parseInput(spec.query, request.query, 'query');
    const startedAtMs = performance.now();
    const bytes = spec.body && (await readBody(request, response, limit));
    const body = spec.body && bytes && !spec.bodyIsCase ? parseBody(spec.body, bytes) : undefined;
    const unread = bytes && spec.bodyIsCase ? [{ name: 'body', bytes }] : [];
    const files = spec.upload ? await readUpload(request) : unread;
    // The caller may have lost access while the body was on its way.
    if (request.actor && performance.now() - startedAtMs > SLOW_BODY_MS) {
      await this.access.require(spec, await this.authenticator.identify(request), request.params);
    }
    const idempotency = spec.idempotent && readIdempotency(request, [name, params, body], files);
    const scope = { ...params, userId: request.actor?.userId, ...(idempotency && { idempotency }) };
    request.call = { actor: request.actor, params, scope, query, body, files, request, response };
    return next.handle();
  }
}

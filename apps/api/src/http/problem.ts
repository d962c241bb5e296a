import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Problem } from '@trails/contracts';
import { isOutage } from '@trails/database';
import { Log } from '@trails/features/platform/log';
import { Refusal, TooOften } from '@trails/features/platform/refusal';
import type { Response } from 'express';
import { REQUEST_ID_HEADER } from './request-log';

function problem(status: number, detail: string): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail };
}

/** What the caller is told. An unexpected error is logged, and tells them nothing. */
export function toProblem(error: unknown, log: Log, requestId?: string): Problem {
  if (error instanceof Refusal) return problem(error.status, error.message);
  if (error instanceof HttpException) return problem(error.getStatus(), error.message);
  log.error('A request failed', error, { requestId });
  if (isOutage(error)) return problem(503, "The server's database is down or full. Try again later.");
  return problem(500, 'The server failed on this request. Try again; if it goes on, tell the operator.');
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const body = toProblem(error, this.log, response.get(REQUEST_ID_HEADER));
    if (response.headersSent) return void response.destroy();
    if (error instanceof TooOften) response.setHeader('retry-after', error.retryAfterSeconds);
    if (body.status === 401) response.setHeader('www-authenticate', 'Bearer');
    response.status(body.status).type('application/problem+json').json(body);
  }
}

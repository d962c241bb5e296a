import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Problem } from '@trails/contracts';
import { Log, Refusal, toRefusal } from '@trails/features/core';
import type { Response } from 'express';
import { REQUEST_ID_HEADER } from './request-log';

function problem(status: number, detail: string): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail };
}

/** What the caller is told.  */
export function toProblem(error: unknown, log: Log, requestId?: string): Problem {
  if (error instanceof HttpException) return problem(error.getStatus(), error.message);
  const { status, message } = toRefusal(error, log, requestId);
  return problem(status, message);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const body = toProblem(error, this.log, response.get(REQUEST_ID_HEADER));
    if (response.headersSent) return void response.destroy();
    if (error instanceof Refusal && error.retryAfterSeconds)
      response.setHeader('retry-after', error.retryAfterSeconds);
    if (body.status === 401) response.setHeader('www-authenticate', 'Bearer');
    response.status(body.status).type('application/problem+json').json(body);
  }
}

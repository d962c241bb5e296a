import { isOutage } from '@trails/database';
import { QueryError } from '@trails/graph';
import { Log } from './log';
import { Refusal, Unavailable } from './refusal';

/** What the caller is told. An unexpected error is logged, and tells them nothing. */
export function toRefusal(error: unknown, log: Log, requestId?: string): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof QueryError) return new Refusal(400, `The search cannot be read. ${error.message}`);
  log.error(error instanceof Unavailable ? error.message : 'A request failed', error, { requestId });
  if (error instanceof Unavailable) return new Refusal(503, error.detail);
  if (isOutage(error)) return new Refusal(503, "The server's database is down or full. Try again later.");
  return new Refusal(500, 'The server failed on this request. Try again; if it goes on, tell the operator.');
}

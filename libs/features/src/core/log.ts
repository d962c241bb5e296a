import { Injectable } from '@nestjs/common';
import pino, { type Logger } from 'pino';
import { Config } from './config';

type Fields = Record<string, string | number | boolean | null | undefined>;

/** An error's message may quote a query's values or a file's text, so only its kind and place are logged. */
function describeError(error: unknown): Fields {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).trim();
  return { error: error.name, code: (error as { code?: string }).code, frames };
}

/** JSON lines on standard error. Fields are ids and numbers, never secrets or evidence. */
@Injectable()
export class Log {
  private readonly logger: Logger;

  constructor(config: Config) {
    this.logger = pino({ level: config.settings.LOG_LEVEL }, process.stderr);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  error(message: string, error: unknown, fields: Fields = {}): void {
    this.logger.error({ ...fields, ...describeError(error) }, message);
    // The debug level is for development: it gives up the promise above.
    this.logger.debug({ err: error }, message);
  }
}

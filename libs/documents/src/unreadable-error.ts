import { singleLine } from './text/clean';

export type UnreadableCode =
  'unsupported' | 'malformed' | 'encrypted' | 'no-text' | 'too-large' | 'timed-out' | 'crashed';

/** A fault of one file. The message is for the person who brought it. */
export class UnreadableError extends Error {
  constructor(
    readonly code: UnreadableCode,
    message: string,
  ) {
    super(singleLine(message));
    this.name = 'UnreadableError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function encrypted(): UnreadableError {
  return new UnreadableError(
    'encrypted',
    'It is encrypted. Open it with its password and save a copy without one.',
  );
}

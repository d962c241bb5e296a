export const USAGE_EXIT_CODE = 2;

/** A failure that the user can mend. It is printed as one message, with no stack. */
export class CliError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = 1,
  ) {
    super(message);
  }
}

export class UsageError extends CliError {
  constructor(message: string) {
    super(message, USAGE_EXIT_CODE);
  }
}

/** Node reports a failed connection to a host with several addresses by its code alone. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || String(error);
}

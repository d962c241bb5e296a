/** A reason why the server cannot run that its operator can act on. It is shown without a stack. */
export class StartError extends Error {
  override name = 'StartError';
}

/** Node reports a failed connection to a host with several addresses by its code alone. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || String(error);
}

/** A request that is turned down for a cause the caller may be told. It becomes an RFC 9457 problem. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(detail);
  }
}

/** A limit of rate was reached. The reply says when to come back. */
export class TooOften extends Refusal {
  constructor(limit: string, endsAtMs: number) {
    const seconds = Math.max(1, Math.ceil((endsAtMs - Date.now()) / 1000));
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
    super(429, `${limit} Try again in ${wait}.`, seconds);
  }
}

/** The same answer for what does not exist and what the caller may not see. */
export function notFound(subject: string): Refusal {
  return new Refusal(404, `There is no such ${subject}.`);
}

export function found<Value>(value: Value | null | undefined, subject: string): Value {
  if (value === null || value === undefined) throw notFound(subject);
  return value;
}

/** Something that the server needs is away. It is nobody's fault, and the same work may succeed later. */
export class Unavailable extends Error {
  constructor(
    message: string,
    /** What any caller may be told. */
    readonly detail: string = message,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

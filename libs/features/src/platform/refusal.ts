/** A request that is turned down for a cause the caller may be told. It becomes an RFC 9457 problem. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** A limit of rate was reached. The reply says when to come back. */
export class TooOften extends Refusal {
  readonly retryAfterSeconds: number;

  constructor(limit: string, endsAtMs: number) {
    const seconds = Math.max(1, Math.ceil((endsAtMs - Date.now()) / 1000));
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
    super(429, `${limit} Try again in ${wait}.`);
    this.retryAfterSeconds = seconds;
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

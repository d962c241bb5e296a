/** A request that is turned down for a cause the caller may be told. It becomes an RFC 9457 problem. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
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

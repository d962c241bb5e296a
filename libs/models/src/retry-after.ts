/** A `Retry-After` header holds seconds or a date. Gives milliseconds from now. */
export function readRetryAfter(header: string | null | undefined): number | undefined {
  const pauseMs = /^\d+(\.\d+)?$/.test(header ?? '')
    ? Number(header) * 1000
    : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(pauseMs) ? undefined : Math.max(0, pauseMs);
}

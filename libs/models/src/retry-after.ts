/** A `Retry-After` header holds seconds or a date. Gives milliseconds from now. */
export function readRetryAfter(header: string | null | undefined): number | undefined {
  const pauseMs = /^\d+(\.\d+)?$/.test(header ?? '')
    ? Number(header) * 1000
    : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(pauseMs) ? undefined : Math.max(0, pauseMs);
}

/** Firecrawl says "retry after 17s" and Gemini "retry in 17.4s", with no header. Both round, so a second is added. */
export function readWaitIn(message: string): number | undefined {
  const seconds = /retry(?: after | in |Delay\W+)(\d+(?:\.\d+)?) ?s/i.exec(message)?.[1];
  return seconds === undefined ? undefined : (Number(seconds) + 1) * 1000;
}

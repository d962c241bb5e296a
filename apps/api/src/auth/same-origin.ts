import type { IncomingMessage } from 'node:http';

/** False where a browser sends this on behalf of another site. Programs send no `Origin`. */
export function isSameOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
  return origin === undefined || (URL.canParse(origin) && new URL(origin).host === host);
}

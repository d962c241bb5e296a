import type { IncomingMessage } from 'node:http';
import { parse } from 'cookie';
import type { Response } from 'express';

export const SESSION_COOKIE = 'trails_session';

export function readSessionCookie(request: IncomingMessage): string | undefined {
  return parse(request.headers.cookie ?? '')[SESSION_COOKIE];
}

export function setSessionCookie(response: Response, session: { token: string; expiresAt: Date }): void {
  const options = {
    httpOnly: true,
    sameSite: 'lax',
    secure: response.req.secure,
    expires: session.expiresAt,
  } as const;
  response.cookie(SESSION_COOKIE, session.token, options);
}

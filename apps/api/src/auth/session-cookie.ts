import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Account } from '@trails/contracts';
import { AccountsService, SessionsService } from '@trails/features/accounts';
import { parse } from 'cookie';
import type { Response } from 'express';
import { Site } from './site';

export const SESSION_COOKIE = 'trails_session';

export function readCookie(request: IncomingMessage, name: string): string | undefined {
  return parse(request.headers.cookie ?? '')[name];
}

/** Every way of signing in ends here. */
@Injectable()
export class SessionCookie {
  constructor(
    private readonly sessions: SessionsService,
    private readonly accounts: AccountsService,
    private readonly site: Site,
  ) {}

  async signIn(response: Response, userId: string, method: string): Promise<Account> {
    const { token, expiresAt } = await this.sessions.open(userId, method);
    response.cookie(SESSION_COOKIE, token, { ...this.site.cookieOptions(response.req), expires: expiresAt });
    return this.accounts.describe(userId);
  }

  clear(response: Response): void {
    response.clearCookie(SESSION_COOKIE, this.site.cookieOptions(response.req));
  }
}

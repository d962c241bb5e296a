import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Actor } from '@trails/features/access';
import { AccountsService, ApiTokensService, SessionsService } from '@trails/features/accounts';
import { Refusal } from '@trails/features/core';
import { Passport, type Strategy } from 'passport';
import { Strategy as CustomStrategy } from 'passport-custom';
import { Strategy as LocalStrategy } from 'passport-local';
import { runStrategy } from './run-strategy';
import { readCookie, SESSION_COOKIE } from './session-cookie';

/** Other schemes are left alone: a proxy in front may use Basic for a login of its own. */
function readBearer({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1];
}

function secretStrategy(
  read: (request: IncomingMessage) => string | undefined,
  store: { find(secret: string): Promise<Actor | null> },
): Strategy {
  return new CustomStrategy((request, done) => {
    const secret = read(request);
    if (!secret) return done(null, false);
    store.find(secret).then((actor) => done(null, actor ?? false), done);
  });
}

/** The passport strategies. HTTP requests and socket handshakes go through the same ones. */
@Injectable()
export class Authenticator {
  private readonly passport = new Passport();

  constructor(accounts: AccountsService, sessions: SessionsService, tokens: ApiTokensService) {
    this.passport.use(
      'password',
      new LocalStrategy({ usernameField: 'email' }, (email, password, done) => {
        accounts
          .verifyPassword(email, password)
          .then((userId) => done(null, userId ? { userId } : false), done);
      }),
    );
    this.passport.use(
      'cookie',
      secretStrategy((request) => readCookie(request, SESSION_COOKIE), sessions),
    );
    this.passport.use('bearer', secretStrategy(readBearer, tokens));
  }

  /** A bad token is refused even beside a good cookie, which would silently allow more. */
  async identify(request: IncomingMessage): Promise<Actor | null> {
    if (readBearer(request) === undefined) return runStrategy<Actor>(this.passport, 'cookie', request);
    const actor = await runStrategy<Actor>(this.passport, 'bearer', request);
    if (!actor) throw new Refusal(401, 'This API token is wrong, has expired or has been revoked.');
    return actor;
  }

  async checkPassword(body: { email: string; password: string }): Promise<{ userId: string } | null> {
    return runStrategy(this.passport, 'password', { body });
  }
}

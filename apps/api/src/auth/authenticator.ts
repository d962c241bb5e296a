import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { AccountsService } from '@trails/features/accounts/accounts.service';
import { type Actor, SessionsService } from '@trails/features/accounts/sessions.service';
import { Passport } from 'passport';
import { Strategy as CustomStrategy } from 'passport-custom';
import { Strategy as LocalStrategy } from 'passport-local';
import { readSessionCookie } from './session-cookie';

type Middleware = (request: object, response: object, next: (error: Error) => void) => void;

/** The passport strategies. HTTP requests and socket handshakes go through the same ones. */
@Injectable()
export class Authenticator {
  private readonly passport = new Passport();

  constructor(accounts: AccountsService, sessions: SessionsService) {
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
      new CustomStrategy((request, done) => {
        const token = readSessionCookie(request);
        if (!token) return done(null, false);
        sessions.find(token).then((actor) => done(null, actor ?? false), done);
      }),
    );
  }

  async identify(request: IncomingMessage): Promise<Actor | null> {
    return this.authenticate<Actor>(['cookie'], request);
  }

  async checkPassword(body: { email: string; password: string }): Promise<{ userId: string } | null> {
    return this.authenticate(['password'], { body });
  }

  private async authenticate<User>(strategies: string[], request: object): Promise<User | null> {
    return new Promise((resolve, reject) => {
      const done = (error: Error | null, user: User | false): void =>
        error ? reject(error) : resolve(user || null);
      (this.passport.authenticate(strategies, { session: false }, done) as Middleware)(request, {}, reject);
    });
  }
}

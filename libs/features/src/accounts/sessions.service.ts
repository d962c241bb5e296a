import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { Realtime } from '../platform/realtime';
import { createToken, hashToken } from '../platform/secret-token';

const SESSION_LIFETIME_MS = 14 * 24 * 3600 * 1000;

/** The person behind a request or socket. */
export interface Actor {
  userId: string;
  sessionId: string;
  operator: boolean;
}

@Injectable()
export class SessionsService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
  ) {}

  async open(userId: string): Promise<{ token: string; expiresAt: Date }> {
    const { token, tokenHash } = createToken();
    const expiresAt = new Date(Date.now() + SESSION_LIFETIME_MS);
    await this.database.global.session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
    await this.database.global.session.create({ data: { userId, tokenHash, expiresAt } });
    return { token, expiresAt };
  }

  async find(token: string): Promise<Actor | null> {
    const rows = await this.database.global.$queryRaw<Actor[]>`
      SELECT s.id AS "sessionId", u.id AS "userId", u.operator
      FROM sessions s JOIN users u ON u.id = s.user_id
      WHERE s.token_hash = ${hashToken(token)} AND s.expires_at > now()`;
    return rows.at(0) ?? null;
  }

  async close(sessionId: string): Promise<void> {
    await this.database.global.session.deleteMany({ where: { id: sessionId } });
    this.realtime.endSession(sessionId);
  }
}

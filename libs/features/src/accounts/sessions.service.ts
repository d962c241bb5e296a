import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { Realtime, rooms } from '../platform/realtime';
import { createToken, hashToken } from '../platform/secret-token';
import type { Actor } from './actor';
import { daysFromNow } from './expiry';

const SESSION_DAYS = 14;

@Injectable()
export class SessionsService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  /** `method` says how the person proved who they are. */
  async open(userId: string, method: string): Promise<{ token: string; expiresAt: Date }> {
    const { token, tokenHash } = createToken();
    const expiresAt = daysFromNow(SESSION_DAYS);
    const record = { action: 'session.opened', actorId: userId, details: { method } };
    await this.audit.changeAccount(userId, record, async (db) => {
      await db.session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
      await db.session.create({ data: { userId, tokenHash, expiresAt } });
    });
    return { token, expiresAt };
  }

  async find(token: string): Promise<Actor | null> {
    const rows = await this.database.globalSql(
      (sql) => sql<Actor>`
      SELECT s.id AS "sessionId", u.id AS "userId", u.operator, NULL::json AS token
      FROM sessions s JOIN users u ON u.id = s.user_id
      WHERE s.token_hash = ${hashToken(token)} AND s.expires_at > now()`,
    );
    return rows.at(0) ?? null;
  }

  async close({ sessionId: id, userId, token }: Actor): Promise<void> {
    await this.audit.changeAccount(userId, { action: 'session.closed', actorId: userId }, (db) =>
      token ? db.apiToken.deleteMany({ where: { id } }) : db.session.deleteMany({ where: { id } }),
    );
    this.realtime.disconnect(rooms.session(id));
  }
}

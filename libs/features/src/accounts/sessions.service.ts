import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import type { Actor } from '../access';
import { AuditLog } from '../audit';
import { createToken, hashToken } from '../core';
import { getUser } from '../directory';
import { Realtime, rooms } from '../live';
import { deleteApiTokens } from './api-token.store';
import { daysFromNow } from './expiry';
import { deleteSession, findSession, insertSession } from './session.store';

const SESSION_DAYS = 14;
/** A provider does not tell us when it disables someone, so it is asked again each working day. */
const SIGN_ON_DAYS = 0.5;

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
    const expiresAt = daysFromNow(method === 'oidc' ? SIGN_ON_DAYS : SESSION_DAYS);
    const record = { action: 'session.opened', actorId: userId, details: { method } };
    await this.audit.changeAccount(userId, record, (tx) =>
      insertSession(tx, { userId, tokenHash, expiresAt }),
    );
    return { token, expiresAt };
  }

  async find(token: string): Promise<Actor | null> {
    return this.database.outside(async (tx) => {
      const session = await findSession(tx, hashToken(token));
      if (!session) return null;
      const { id: sessionId, userId } = session;
      return { sessionId, userId, operator: (await getUser(tx, userId)).operator, token: null };
    });
  }

  async close({ sessionId: id, userId, token }: Actor): Promise<void> {
    await this.audit.changeAccount(userId, { action: 'session.closed', actorId: userId }, async (tx) => {
      await (token ? deleteApiTokens(tx, { id }) : deleteSession(tx, id));
    });
    this.realtime.disconnect(rooms.session(id));
  }
}

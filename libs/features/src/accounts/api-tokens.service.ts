import { Injectable } from '@nestjs/common';
import type { ApiToken, NewApiToken, Page, PageQuery, TokenScope } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { type Actor, checkAccess } from '../access';
import { AuditLog } from '../audit';
import { createToken, hashToken, notFound, toPage, type WorkspaceScope } from '../core';
import { type PersonLookup, readPeople } from '../directory';
import { Realtime, rooms } from '../live';
import { deleteApiTokens, insertApiToken, pageOfApiTokens, redeemApiToken } from './api-token.store';
import { daysFromNow } from './expiry';

/** Lets people and secret scanners tell what a leaked string is. */
const PREFIX = 'trails_';

function toApiToken(row: Rows.ApiToken, personOf: PersonLookup): ApiToken {
  return {
    id: row.id,
    name: row.name,
    scope: row.scope as TokenScope,
    caseId: row.caseId,
    owner: personOf(row.userId),
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}

/** An admin answers for every token of the workspace; others see their own. */
async function withinReach(
  tx: Transaction,
  { workspaceId, userId }: WorkspaceScope,
): Promise<{ workspaceId: string; userId?: string }> {
  return (await checkAccess(tx, 'workspace:admin', { userId })) ? { workspaceId, userId } : { workspaceId };
}

@Injectable()
export class ApiTokensService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async create(
    { workspaceId, userId }: WorkspaceScope,
    { name, scope, caseId, days }: NewApiToken,
  ): Promise<ApiToken & { token: string }> {
    const { token, tokenHash } = createToken();
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const refusal = caseId && (await checkAccess(tx, 'case:read', { userId, caseId }));
      if (refusal) throw refusal;
      const row = await insertApiToken(tx, {
        workspaceId,
        userId,
        caseId,
        name,
        scope,
        tokenHash,
        expiresAt: daysFromNow(days),
      });
      this.audit.record(tx, {
        action: 'token.created',
        actorId: userId,
        caseId,
        subjectId: row.id,
        details: { scope, days },
      });
      return { ...toApiToken(row, await readPeople(tx, [userId])), token: PREFIX + token };
    });
  }

  async list(scope: WorkspaceScope, query: PageQuery): Promise<Page<ApiToken>> {
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const rows = await pageOfApiTokens(tx, await withinReach(tx, scope), query);
      const personOf = await readPeople(
        tx,
        rows.map((row) => row.userId),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => toApiToken(row, personOf),
      );
    });
  }

  async revoke(scope: WorkspaceScope, id: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const where = { ...(await withinReach(tx, scope)), id };
      if ((await deleteApiTokens(tx, where)) === 0) throw notFound('API token');
      this.audit.recordAct(tx, scope, 'token.revoked', id);
    });
    this.realtime.disconnect(rooms.session(id));
  }

  async find(token: string): Promise<Actor | null> {
    if (!token.startsWith(PREFIX)) return null;
    const row = await this.database.outside((tx) =>
      redeemApiToken(tx, hashToken(token.slice(PREFIX.length))),
    );
    if (!row) return null;
    const { id: sessionId, userId, workspaceId, caseId, scope } = row;
    return { sessionId, userId, operator: false, token: { workspaceId, caseId, scope: scope as TokenScope } };
  }
}

import { Injectable } from '@nestjs/common';
import type { ApiToken, NewApiToken, Page, PageQuery, TokenScope } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { checkAccess } from '../access/standing';
import { AuditLog } from '../platform/audit-log';
import { toPage, uuidCursor } from '../platform/paging';
import { Realtime, rooms } from '../platform/realtime';
import { notFound } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import { createToken, hashToken } from '../platform/secret-token';
import type { Actor } from './actor';
import { daysFromNow } from './expiry';
import { type PersonLookup, readPeople } from './read-people';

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
  tenant: Tenant,
  { workspaceId, userId }: WorkspaceScope,
): Promise<{ workspaceId: string; userId?: string }> {
  return (await checkAccess(tenant, 'workspace:admin', { userId }))
    ? { workspaceId, userId }
    : { workspaceId };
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
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const refusal = caseId && (await checkAccess(tenant, 'case:read', { userId, caseId }));
      if (refusal) throw refusal;
      const row = await tenant.db.apiToken.create({
        data: { workspaceId, userId, caseId, name, scope, tokenHash, expiresAt: daysFromNow(days) },
      });
      this.audit.record(tenant, {
        action: 'token.created',
        actorId: userId,
        caseId,
        subjectId: row.id,
        details: { scope, days },
      });
      return { ...toApiToken(row, await readPeople(tenant, [userId])), token: PREFIX + token };
    });
  }

  async list(scope: WorkspaceScope, query: PageQuery): Promise<Page<ApiToken>> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const rows = await tenant.db.apiToken.findMany({
        where: { ...(await withinReach(tenant, scope)), id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      });
      const personOf = await readPeople(
        tenant,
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
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const where = { ...(await withinReach(tenant, scope)), id };
      if ((await tenant.db.apiToken.deleteMany({ where })).count === 0) throw notFound('API token');
      this.audit.recordAct(tenant, scope, 'token.revoked', id);
    });
    this.realtime.disconnect(rooms.session(id));
  }

  async find(token: string): Promise<Actor | null> {
    if (!token.startsWith(PREFIX)) return null;
    const rows = await this.database.global.$queryRaw<Actor[]>`
      WITH live AS (
        SELECT * FROM api_tokens WHERE token_hash = ${hashToken(token.slice(PREFIX.length))} AND expires_at > now()
      ), noted AS (
        UPDATE api_tokens t SET last_used_at = now() FROM live
        WHERE t.id = live.id AND (t.last_used_at > now() - interval '1 minute') IS NOT TRUE
      )
      SELECT id AS "sessionId", user_id AS "userId", false AS operator,
             json_build_object('workspaceId', workspace_id, 'caseId', case_id, 'scope', scope) AS token
      FROM live`;
    return rows.at(0) ?? null;
  }
}

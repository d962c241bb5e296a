import { Injectable } from '@nestjs/common';
import { type Person, SOCKET_RENEWAL_MS } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { Realtime } from '../platform/realtime';
import type { CaseKey, CaseScope } from '../platform/scope';

/** The sockets of a killed API process never say goodbye. They drop out after missing two renewals. */
function oldestSign(): Date {
  return new Date(Date.now() - 2.5 * SOCKET_RENEWAL_MS);
}

async function listPresent({ db }: Tenant, caseId: string): Promise<Person[]> {
  return db.$queryRaw<Person[]>`
    SELECT DISTINCT u.id, u.name
    FROM presences p JOIN case_members m USING (case_id, user_id) JOIN users u ON u.id = p.user_id
    WHERE p.case_id = ${caseId}::uuid AND p.seen_at > ${oldestSign()} ORDER BY u.name, u.id`;
}

/** Who has a case open. It is kept in Postgres, so that no API process has to ask the others. */
@Injectable()
export class PresenceService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
  ) {}

  async list({ workspaceId, caseId }: CaseKey): Promise<Person[]> {
    return this.database.inWorkspace(workspaceId, (tenant) => listPresent(tenant, caseId));
  }

  async renew({ workspaceId, caseId, userId }: CaseScope, socketId: string): Promise<void> {
    const seenAt = new Date();
    await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.presence.upsert({
        where: { caseId_socketId: { caseId, socketId } },
        create: { caseId, socketId, userId, seenAt },
        update: { seenAt },
      }),
    );
  }

  async arrive(scope: CaseScope, socketId: string): Promise<void> {
    await this.renew(scope, socketId);
    await this.announce(scope);
  }

  async leave(scope: CaseKey, socketId: string): Promise<void> {
    const where = { caseId: scope.caseId, OR: [{ socketId }, { seenAt: { lt: oldestSign() } }] };
    await this.database.inWorkspace(scope.workspaceId, ({ db }) => db.presence.deleteMany({ where }));
    await this.announce(scope);
  }

  private async announce(scope: CaseKey): Promise<void> {
    this.realtime.toCase(scope.caseId, 'case.presence', {
      caseId: scope.caseId,
      people: await this.list(scope),
    });
  }
}

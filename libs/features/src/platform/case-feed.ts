import { Injectable } from '@nestjs/common';
import type { CaseEvent } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';
import { Realtime } from './realtime';
import { found } from './refusal';

/**
 * Takes the lock that orders all changes to a case, until the transaction ends. Take it before
 * changing any other row of the case, so that two transactions never wait for each other.
 */
export async function lockCase(tenant: SqlTenant, caseId: string): Promise<{ graphVersion: number }> {
  const rows = await tenant.sql<{ graphVersion: number }>`
    SELECT graph_version AS "graphVersion" FROM cases WHERE id = ${caseId}::uuid FOR NO KEY UPDATE`;
  return found(rows.at(0), 'case');
}

/** The numbered record of what changed in a case, which its members' sockets follow. */
@Injectable()
export class CaseFeed {
  constructor(private readonly realtime: Realtime) {}

  async append(
    tenant: SqlTenant,
    { caseId, userId }: { caseId: string; userId?: string },
    type: string,
    subjectId: string | null = null,
  ): Promise<void> {
    const actorId = userId ?? null;
    const rows = await tenant.sql<{ sequence: number; createdAt: Date }>`
      WITH counted AS (
        UPDATE cases SET event_sequence = event_sequence + 1 WHERE id = ${caseId}::uuid
        RETURNING id, event_sequence
      )
      INSERT INTO case_events (case_id, sequence, type, subject_id, actor_id)
      SELECT id, event_sequence, ${type}, ${subjectId}, ${actorId}::uuid FROM counted
      RETURNING sequence, created_at AS "createdAt"`;
    const { sequence, createdAt } = found(rows.at(0), 'case');
    const event: CaseEvent = {
      caseId,
      sequence,
      type,
      subjectId,
      actorId,
      createdAt: createdAt.toISOString(),
    };
    tenant.afterCommit(() => this.realtime.toCase(caseId, 'case.event', event));
  }
}

import { Injectable } from '@nestjs/common';
import type { CaseEffect, LedgerEvent } from '@trails/contracts';
import type { SqlTenant, Tenant } from '@trails/database';
import { type Appends, foreseeChange, type Ledgers, type LedgerState } from '@trails/ledger';
import { lockWorkspace } from '../accounts/members.service';
import { Ledger } from '../ledger/ledger';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { Realtime, rooms } from '../platform/realtime';

const RUNS_ON_RECORD = 200;

/** The cases that a person belongs to or has ever contributed to, in the order in which they are locked. */
export async function casesOf({ db, workspaceId }: Tenant, personId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM cases c WHERE workspace_id = ${workspaceId}::uuid AND (
      EXISTS (SELECT FROM case_members WHERE case_id = c.id AND user_id = ${personId}::uuid) OR
      EXISTS (SELECT FROM ledger_entries e
              WHERE e.workspace_id = c.workspace_id AND e.person_id = ${personId}::text AND e.case_id = c.id)
    ) ORDER BY id`;
  return rows.map(({ id }) => id);
}

/** Carries out the plans of `@trails/ledger`: takes the locks, appends, and says what changed. */
@Injectable()
export class Enforcer {
  constructor(
    private readonly ledger: Ledger,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
  ) {}

  async read(tenant: SqlTenant, caseIds: string[]): Promise<Ledgers> {
    const ledgers = new Map<string, LedgerState | null>();
    for (const caseId of caseIds) ledgers.set(caseId, await this.ledger.read(tenant, caseId));
    return ledgers;
  }

  async lockCase(tenant: SqlTenant, caseId: string): Promise<Ledgers> {
    return (await Promise.all([lockCase(tenant, caseId), this.read(tenant, [caseId])]))[1];
  }

  /** Stops a person from contributing anywhere until the transaction ends, and returns all their cases. */
  async lockPerson(tenant: Tenant, personId: string): Promise<Ledgers> {
    const { sql } = tenant;
    await lockWorkspace(tenant);
    let caseIds = await casesOf(tenant, personId);
    for (;;) {
      await sql`SELECT id FROM cases WHERE id = ANY(${caseIds}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
      await sql`SAVEPOINT person`;
      await sql`SELECT user_id FROM memberships WHERE user_id = ${personId}::uuid FOR NO KEY UPDATE`;
      const locked = new Set(caseIds);
      caseIds = await casesOf(tenant, personId);
      if (caseIds.every((id) => locked.has(id))) return this.read(tenant, caseIds);
      // They joined a case meanwhile. A contribution may hold it and be waiting for the membership, so let that go.
      await sql`ROLLBACK TO SAVEPOINT person`;
    }
  }

  /** Null gives write access back. Every guard reads this row, so tokens and queued jobs follow at once. */
  async setRevoked(tenant: Tenant, userId: string, revokedReason: string | null): Promise<void> {
    const where = { workspaceId: tenant.workspaceId, userId };
    await tenant.db.membership.updateMany({ where, data: { revokedReason } });
    // Their pages connect again, and so learn of it.
    tenant.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
  }

  async preview(tenant: Tenant, ledgers: Ledgers, appends: Appends): Promise<CaseEffect[]> {
    const effects: CaseEffect[] = [];
    for (const [caseId, events] of appends) {
      const state = ledgers.get(caseId);
      const { change, withdrawnIds } = state
        ? foreseeChange(state, events)
        : { change: null, withdrawnIds: [] };
      const runs = await tenant.db.$queryRaw<{ id: string; total: number }[]>`
        SELECT run_id AS id, count(*) OVER ()::int AS total FROM run_influences
        WHERE case_id = ${caseId}::uuid AND contribution_id = ANY(${withdrawnIds}::uuid[])
        GROUP BY run_id ORDER BY run_id DESC LIMIT ${RUNS_ON_RECORD}`;
      const affected = { affectedRunCount: runs.at(0)?.total ?? 0, affectedRunIds: runs.map(({ id }) => id) };
      effects.push({ caseId, change, ledger: null, ...affected });
    }
    return effects;
  }

  async apply(tenant: Tenant, ledgers: Ledgers, appends: Appends): Promise<CaseEffect[]> {
    const effects = await this.preview(tenant, ledgers, appends);
    for (const effect of effects) {
      const events = appends.get(effect.caseId) as LedgerEvent[];
      if (effect.change) effect.ledger = await this.append(tenant, effect.caseId, events);
    }
    return effects;
  }

  async append(tenant: SqlTenant, caseId: string, events: LedgerEvent[]): Promise<CaseEffect['ledger']> {
    const [first] = events;
    const subjectId = first.kind === 'verdict' ? first.contributionId : null;
    const [head] = await Promise.all([
      this.ledger.append(tenant, caseId, events),
      this.feed.append(tenant, { caseId }, 'commons.changed', subjectId),
    ]);
    return head;
  }
}

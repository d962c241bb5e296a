import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, SweepStatus } from '@trails/contracts';
import { Database, Prisma, type Tenant } from '@trails/database';
import { Ledger } from '../ledger/ledger';
import { AuditLog } from '../platform/audit-log';
import { Config } from '../platform/config';
import { toPage, uuidCursor } from '../platform/paging';
import { found, notFound } from '../platform/refusal';
import type { CaseKey } from '../platform/scope';
import { announce } from './notices';

/** One missed sweep is a slow one. Two are a fault. */
const OVERDUE_INTERVALS = 2;

type StatusRow = Omit<SweepStatus, 'sweptAt'> & { sweptAt: Date | null; dueFrom: Date };

function toStatus({ sweptAt, dueFrom: _dueFrom, ...row }: StatusRow): SweepStatus {
  return { ...row, sweptAt: sweptAt?.toISOString() ?? null };
}

/** Asks for sweeps, and says when each case last had one. */
@Injectable()
export class SweepsService {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

  async activeWorkspaceIds(): Promise<string[]> {
    const rows = await this.database.global.workspace.findMany({ where: { suspended: false } });
    return rows.map(({ id }) => id);
  }

  /** Returns how many cases are to be swept. The schedule has no `userId`, and leaves no audit entry. */
  async start(
    { workspaceId, userId }: { workspaceId: string; userId?: string },
    caseId?: string,
  ): Promise<number> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const cases = await tenant.db.case.findMany({
        where: { workspaceId, id: caseId },
        select: { id: true },
      });
      if (caseId && cases.length === 0) throw notFound('case');
      for (const { id } of cases) await this.ledger.askForSweep(tenant, id);
      if (userId) this.audit.recordAct(tenant, { userId }, 'warden.sweep-started');
      return cases.length;
    });
  }

  async list(workspaceId: string, query: PageQuery): Promise<Page<SweepStatus>> {
    const before = uuidCursor(query);
    const filter = before ? Prisma.sql`c.id < ${before}::uuid` : Prisma.sql`true`;
    const rows = await this.database.inWorkspace(workspaceId, (tenant) =>
      this.statuses(tenant, filter, query.limit + 1),
    );
    return toPage(rows, query, (row) => row.caseId, toStatus);
  }

  async read({ workspaceId, caseId }: CaseKey): Promise<SweepStatus> {
    const rows = await this.database.inWorkspace(workspaceId, (tenant) =>
      this.statuses(tenant, Prisma.sql`c.id = ${caseId}::uuid`, 1),
    );
    return toStatus(found(rows.at(0), 'case'));
  }

  /** Since when the most neglected case has gone without a sweep, if any is overdue. */
  async overdueSince(workspaceId: string): Promise<string | undefined> {
    const rows = await this.database.inWorkspace(workspaceId, (tenant) =>
      this.statuses(tenant, this.overdue(), null),
    );
    return rows.map((row) => row.dueFrom.toISOString()).sort()[0];
  }

  async announceOverdue(workspaceId: string, since: string): Promise<void> {
    const text = `A sweep is overdue: a case has had none since ${since}. Check that a worker is running.`;
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      if (await announce(tenant, { key: `overdue ${since}`, kind: 'sweep-overdue', text })) {
        this.audit.record(tenant, { action: 'warden.sweep-overdue', actorId: null, details: { since } });
      }
    });
  }

  private overdue(): Prisma.Sql {
    const limitMs = OVERDUE_INTERVALS * this.config.settings.TRAILS_SWEEP_SECONDS * 1000;
    return Prisma.sql`coalesce(s.swept_at, c.created_at) < ${new Date(Date.now() - limitMs)}`;
  }

  private async statuses(
    { db, workspaceId }: Tenant,
    filter: Prisma.Sql,
    limit: number | null,
  ): Promise<StatusRow[]> {
    return db.$queryRaw<StatusRow[]>`
      SELECT c.id AS "caseId", c.title, s.swept_at AS "sweptAt", s.duration_ms AS "durationMs",
        s.sequence AS "entryCount", s.row_count AS "rowCount", s.fault, ${this.overdue()} AS overdue,
        coalesce(s.swept_at, c.created_at) AS "dueFrom",
        EXISTS (SELECT FROM outbox_jobs WHERE case_id = c.id AND name = 'warden.sweep') AS queued
      FROM cases c LEFT JOIN sweeps s ON s.case_id = c.id
      WHERE c.workspace_id = ${workspaceId}::uuid AND ${filter} ORDER BY c.id DESC LIMIT ${limit}`;
  }
}

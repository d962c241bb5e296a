import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, SweepStatus } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { AuditLog } from '../audit';
import { type CaseKey, Config, isLately, notFound, toPage, uuidCursor } from '../core';
import { getCase, listCases, listWorkspaceIds } from '../directory';
import { listJobs } from '../jobs';
import { findSweeps, Ledger } from '../ledger';
import { announce } from '../notices';

/** One missed sweep is a slow one. Two are a fault. */
const OVERDUE_INTERVALS = 2;

type CaseRow = Pick<Rows.Case, 'id' | 'title' | 'createdAt'>;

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
    return this.database.outside((tx) => listWorkspaceIds(tx, { suspended: false }));
  }

  /** Returns how many cases are to be swept. The schedule has no `userId`, and leaves no audit entry. */
  async start(
    { workspaceId, userId }: { workspaceId: string; userId?: string },
    caseId?: string,
  ): Promise<number> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const cases = await listCases(tx, { ids: caseId ? [caseId] : undefined });
      if (caseId && cases.length === 0) throw notFound('case');
      for (const { id } of cases) await this.ledger.askForSweep(tx, id);
      if (userId) this.audit.recordAct(tx, { userId }, 'warden.sweep-started');
      return cases.length;
    });
  }

  async list(workspaceId: string, query: PageQuery): Promise<Page<SweepStatus>> {
    const statuses = await this.database.inWorkspace(workspaceId, async (tx) =>
      this.statuses(tx, await listCases(tx, { beforeId: uuidCursor(query), take: query.limit + 1 })),
    );
    return toPage(
      statuses,
      query,
      (status) => status.caseId,
      (status) => status,
    );
  }

  async read({ workspaceId, caseId }: CaseKey): Promise<SweepStatus> {
    return this.database.inWorkspace(
      workspaceId,
      async (tx) => (await this.statuses(tx, [await getCase(tx, caseId)]))[0],
    );
  }

  /** Since when the most neglected case has gone without a sweep, if any is overdue. */
  async overdueSince(workspaceId: string): Promise<string | undefined> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const cases = await listCases(tx);
      const times = (await this.statuses(tx, cases)).flatMap(({ overdue, sweptAt }, at) =>
        overdue ? (sweptAt ?? cases[at].createdAt.toISOString()) : [],
      );
      return times.sort()[0];
    });
  }

  async announceOverdue(workspaceId: string, since: string): Promise<void> {
    const text = `A sweep is overdue: a case has had none since ${since}. Check that a worker is running.`;
    await this.database.inWorkspace(workspaceId, async (tx) => {
      if (await announce(tx, { key: `overdue ${since}`, kind: 'sweep-overdue', text })) {
        this.audit.record(tx, { action: 'warden.sweep-overdue', actorId: null, details: { since } });
      }
    });
  }

  private async statuses(tx: Transaction, cases: CaseRow[]): Promise<SweepStatus[]> {
    const sweeps = await findSweeps(
      tx,
      cases.map(({ id }) => id),
    );
    const queued = new Set((await listJobs(tx, 'warden.sweep')).map(({ caseId }) => caseId));
    const limitMs = OVERDUE_INTERVALS * this.config.settings.TRAILS_SWEEP_SECONDS * 1000;
    return cases.map(({ id: caseId, title, createdAt }) => {
      const sweep = sweeps.get(caseId);
      return {
        caseId,
        title,
        sweptAt: sweep?.sweptAt.toISOString() ?? null,
        durationMs: sweep?.durationMs ?? null,
        entryCount: sweep?.sequence ?? null,
        rowCount: sweep?.rowCount ?? null,
        fault: sweep?.fault ?? null,
        overdue: !isLately(sweep?.sweptAt ?? createdAt, limitMs),
        queued: queued.has(caseId),
      };
    });
  }
}

import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Checkpoint } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { BrokenChainError, EMPTY_CHAIN, type LedgerState, owedReverts } from '@trails/ledger';
import { ChainStore } from '../ledger/chain-store';
import { contributionIdsOf, Ledger } from '../ledger/ledger';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Outbox } from '../platform/outbox';
import { Enforcer } from './enforcer';
import { RecordStore } from './record-store';
import { RowReconciler } from './row-reconciler';

type Outcome = { fault: string } | (Checkpoint & { fault: null; rowCount: number });

/**
 * Verifies a case's stored chain from its first entry, and reconciles the deposit rows with it. It
 * walks no run again, so no upgrade of the engine can change its mind about one.
 */
@Injectable()
export class Sweeper implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly chains: ChainStore,
    private readonly ledger: Ledger,
    private readonly rows: RowReconciler,
    private readonly enforcer: Enforcer,
    private readonly records: RecordStore,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async handle({ workspaceId, caseId }: CaseJob): Promise<void> {
    const startMs = performance.now();
    const underLock = (work: (tenant: Tenant) => Promise<Outcome>): Promise<void> =>
      this.database.inWorkspace(workspaceId, async (tenant) => {
        await lockCase(tenant, caseId);
        await this.conclude(tenant, caseId, await work(tenant), Math.round(performance.now() - startMs));
      });
    try {
      // All the reading is done first, with no lock, so the case is held up only where something is wrong.
      const [head, suspects] = await Promise.all([
        this.database.inWorkspace(workspaceId, async (tenant) => {
          const lastSeen = await tenant.db.sweep.findUnique({ where: { caseId } });
          return this.chains.verifyWhole(tenant, caseId, lastSeen ?? EMPTY_CHAIN);
        }),
        this.database.inWorkspace(workspaceId, async (tenant) =>
          this.rows.findSuspects(tenant, caseId, await this.ledger.verified(tenant, caseId)),
        ),
      ]);
      await underLock(async (tenant) => {
        const state = await this.ledger.verified(tenant, caseId);
        await this.payOwedReverts(tenant, caseId, state);
        await this.rows.repair(tenant, caseId, state, suspects);
        await this.askForChecks(tenant, caseId, state);
        return { fault: null, ...head, rowCount: state.depositCount };
      });
    } catch (error) {
      if (!(error instanceof BrokenChainError)) throw error;
      await underLock(() => Promise.resolve({ fault: error.message }));
    }
  }

  /** The case then shows as overdue, which reaches admins and reviewers. */
  async giveUp(): Promise<void> {}

  private async payOwedReverts(tenant: Tenant, caseId: string, state: LedgerState): Promise<void> {
    const owed = owedReverts(state, caseId, await this.records.reverts(tenant, caseId));
    if (owed.length > 0) await this.enforcer.append(tenant, caseId, owed);
  }

  /** For checks that met a broken chain, or failed too often. */
  private async askForChecks(tenant: Tenant, caseId: string, state: LedgerState): Promise<void> {
    const unchecked = [...state.unchecked.keys()];
    if (unchecked.length === 0) return;
    const jobs = await tenant.db.outboxJob.findMany({ where: { caseId, name: 'warden.check' } });
    const queued = new Set(jobs.flatMap(contributionIdsOf));
    for (const id of unchecked)
      if (!queued.has(id)) await this.outbox.add(tenant, 'warden.check', caseId, id);
  }

  /** A break, and its mending, are each put on record once. */
  private async conclude(
    tenant: Tenant,
    caseId: string,
    outcome: Outcome,
    durationMs: number,
  ): Promise<void> {
    const before = await tenant.db.sweep.findUnique({ where: { caseId } });
    const update = { ...outcome, durationMs, sweptAt: new Date() };
    const create = { caseId, ...EMPTY_CHAIN, rowCount: 0, ...update };
    await tenant.db.sweep.upsert({ where: { caseId }, create, update });
    const { fault } = outcome;
    if (!fault === !before?.fault) return;
    await this.feed.append(tenant, { caseId }, 'commons.changed');
    await this.records.add(tenant, {
      id: randomUUID(),
      caseId,
      effects: [],
      ...(fault
        ? { kind: 'chain-broken', action: 'reported', reason: fault }
        : { kind: 'chain-restored', action: 'restored' }),
    });
  }
}

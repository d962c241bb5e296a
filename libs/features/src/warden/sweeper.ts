import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Checkpoint } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { BrokenChainError, EMPTY_CHAIN, type LedgerState, owedReverts } from '@trails/ledger';
import { listOwedTwins, setTwinOwed } from '../commons';
import { type CaseJob, type JobHandler, listJobs, Outbox } from '../jobs';
import { Chains, contributionIdsOf, findSweep, Ledger, saveSweep } from '../ledger';
import { CaseFeed } from '../live';
import { findRuns } from '../runs';
import { Enforcer } from './enforcer';
import { Recorder } from './recorder';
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
    private readonly chains: Chains,
    private readonly ledger: Ledger,
    private readonly rows: RowReconciler,
    private readonly enforcer: Enforcer,
    private readonly records: Recorder,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async handle({ workspaceId, caseId }: CaseJob): Promise<void> {
    const startMs = performance.now();
    const underLock = (work: (tx: Transaction) => Promise<Outcome>): Promise<void> =>
      this.database.inCase({ workspaceId, caseId }, async (tx) => {
        await this.conclude(tx, caseId, await work(tx), Math.round(performance.now() - startMs));
      });
    try {
      // All the reading is done first, with no lock, so the case is held up only where something is wrong.
      const [head, suspects] = await Promise.all([
        this.database.inWorkspace(workspaceId, async (tx) => {
          const lastSeen = await findSweep(tx, caseId);
          return this.chains.verifyWhole(tx, caseId, lastSeen ?? EMPTY_CHAIN);
        }),
        this.database.inWorkspace(workspaceId, async (tx) =>
          this.rows.findSuspects(tx, caseId, await this.ledger.verified(tx, caseId)),
        ),
      ]);
      await underLock(async (tx) => {
        const state = await this.ledger.verified(tx, caseId);
        await this.payOwedReverts(tx, caseId, state);
        await this.rows.repair(tx, caseId, state, suspects);
        await this.askForChecks(tx, caseId, state);
        await this.askForTwins(tx, caseId);
        return { fault: null, ...head, rowCount: state.depositCount };
      });
    } catch (error) {
      if (!(error instanceof BrokenChainError)) throw error;
      await underLock(() => Promise.resolve({ fault: error.message }));
    }
  }

  /** The case then shows as overdue, which reaches admins and reviewers. */
  async giveUp(): Promise<void> {}

  private async payOwedReverts(tx: Transaction, caseId: string, state: LedgerState): Promise<void> {
    const owed = owedReverts(state, caseId, await this.records.reverts(tx, caseId));
    if (owed.length > 0) await this.enforcer.append(tx, caseId, owed);
  }

  /** For checks that met a broken chain, or failed too often. */
  private async askForChecks(tx: Transaction, caseId: string, state: LedgerState): Promise<void> {
    const unchecked = [...state.unchecked.keys()];
    if (unchecked.length === 0) return;
    const jobs = await listJobs(tx, 'warden.check', caseId);
    const queued = new Set(jobs.flatMap(contributionIdsOf));
    for (const id of unchecked) if (!queued.has(id)) await this.outbox.add(tx, 'warden.check', caseId, id);
  }

  /** For runs that finished on a broken chain. A revert of their author since then covers them, until it is undone. */
  private async askForTwins(tx: Transaction, caseId: string): Promise<void> {
    const owed = await listOwedTwins(tx, caseId);
    if (owed.length === 0) return;
    const reverts = await this.records.reverts(tx, caseId);
    const due = (await findRuns(tx, caseId, owed)).flatMap(({ id, authorId, createdAt }) => {
      const last = reverts.findLast(({ revert }) => revert?.subject.id === authorId);
      return last?.revert?.kind === 'revert' && new Date(last.createdAt) >= createdAt ? [] : id;
    });
    await setTwinOwed(tx, due, false);
    for (const runId of due) await this.outbox.add(tx, 'run.twin', caseId, runId);
  }

  /** A break, and its mending, are each put on record once. */
  private async conclude(
    tx: Transaction,
    caseId: string,
    outcome: Outcome,
    durationMs: number,
  ): Promise<void> {
    const before = await findSweep(tx, caseId);
    await saveSweep(tx, caseId, { ...outcome, durationMs });
    const { fault } = outcome;
    if (!fault === !before?.fault) return;
    await this.feed.append(tx, { caseId }, 'commons.changed');
    await this.records.add(tx, {
      id: randomUUID(),
      caseId,
      effects: [],
      ...(fault
        ? { kind: 'chain-broken', action: 'reported', reason: fault }
        : { kind: 'chain-restored', action: 'restored' }),
    });
  }
}

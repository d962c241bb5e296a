import { Injectable } from '@nestjs/common';
import type { Checkpoint, Contribution, LedgerEvent } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { BrokenChainError, depositRowsOf, type LedgerState } from '@trails/ledger';
import { checkAccess } from '../access';
import { Metrics, Refusal } from '../core';
import { holdMembers } from '../directory';
import { listJobs, Outbox } from '../jobs';
import { Chains } from './chains';
import { insertDeposits } from './deposit.store';
import { readHead, type StoredHead } from './ledger-entry.store';
import { StateCache } from './state-cache';

export class LedgerBrokenError extends Refusal {
  constructor() {
    super(409, "This case's ledger has been damaged in storage. An operator must restore it first.");
  }
}

/** One check is asked for all that is contributed together. */
export function contributionIdsOf(check: { subjectId: string }): string[] {
  return check.subjectId.split(' ');
}

/** A break that a sweep has already put on record. */
class KnownFault extends BrokenChainError {}

/** A case's hash chain: the one way in, and the one way to read what counts. */
@Injectable()
export class Ledger {
  /** By transaction and case, the head before its first append: what it adds may yet be rolled back. */
  private readonly committedHeads = new WeakMap<Transaction, Map<string, StoredHead>>();

  constructor(
    private readonly chains: Chains,
    private readonly states: StateCache,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {}

  /** Adds all or none. Each counts once the Warden has checked it. */
  async contribute(tx: Transaction, caseId: string, contributions: Contribution[]): Promise<void> {
    const userIds = [...new Set(contributions.map(({ contributorId }) => contributorId))];
    // A revocation either waits for this commit and then reverts it, or came first and is seen here.
    await holdMembers(tx, userIds);
    for (const userId of userIds) {
      const refusal = await checkAccess(tx, 'case:write', { userId, caseId });
      if (refusal) throw refusal;
    }

    // A revert that waits for this chain must not take in work that came after it was decided.
    if (!(await this.read(tx, caseId))) throw new LedgerBrokenError();
    const events = contributions.map((contribution) => ({ kind: 'contribution' as const, contribution }));
    await this.append(tx, caseId, events);
    await insertDeposits(
      tx,
      caseId,
      contributions.flatMap((each) => depositRowsOf(each)),
    );
    await this.outbox.add(tx, 'warden.check', caseId, contributions.map(({ id }) => id).join(' '));
  }

  /**
   * The verified chain as last committed, or null where it is broken and the case must run cold.
   * The state advances in place, so take what you need from it before the next `await`.
   */
  async read(tx: Transaction, caseId: string): Promise<LedgerState | null> {
    try {
      return await this.states.at(tx, caseId, async () => {
        const head = await this.committedHead(tx, caseId);
        if (head.fault !== null) throw new KnownFault(head.fault);
        return head;
      });
    } catch (error) {
      if (!(error instanceof BrokenChainError)) throw error;
      if (!(error instanceof KnownFault)) await this.askForSweep(tx, caseId);
      return null;
    }
  }

  /** As `read`, whatever the last sweep found. Throws `BrokenChainError`. */
  async verified(tx: Transaction, caseId: string): Promise<LedgerState> {
    return this.states.at(tx, caseId, () => this.committedHead(tx, caseId));
  }

  /** A sweep that is already under way may have passed the damage, so one more may wait behind it. */
  async askForSweep(tx: Transaction, caseId: string): Promise<void> {
    const asked = await listJobs(tx, 'warden.sweep', caseId);
    if (asked.length < 2) await this.outbox.add(tx, 'warden.sweep', caseId, caseId);
  }

  async append(tx: Transaction, caseId: string, events: LedgerEvent[]): Promise<Checkpoint> {
    const head = await readHead(tx, caseId);
    const heads = this.committedHeads.get(tx) ?? new Map<string, StoredHead>();
    if (!heads.has(caseId)) this.committedHeads.set(tx, heads.set(caseId, head));
    tx.afterCommit(() => {
      for (const event of events)
        if (event.kind === 'verdict') this.metrics.verdicts.inc({ verdict: event.verdict });
    });
    return this.chains.append(tx, caseId, head, events).catch((error: unknown) => {
      throw error instanceof BrokenChainError ? new LedgerBrokenError() : error;
    });
  }

  private async committedHead(tx: Transaction, caseId: string): Promise<StoredHead> {
    return this.committedHeads.get(tx)?.get(caseId) ?? readHead(tx, caseId);
  }
}

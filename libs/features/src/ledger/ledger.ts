import { Injectable } from '@nestjs/common';
import type { Checkpoint, Contribution, LedgerEvent } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';
import { BrokenChainError, depositRowsOf, type LedgerState } from '@trails/ledger';
import { checkAccess } from '../access/standing';
import { lockCase } from '../platform/case-feed';
import { Metrics } from '../platform/metrics';
import { Outbox } from '../platform/outbox';
import { Refusal } from '../platform/refusal';
import { ChainStore, type StoredHead } from './chain-store';
import { insertDeposits } from './insert-deposits';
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
  private readonly committedHeads = new WeakMap<SqlTenant, Map<string, StoredHead>>();

  constructor(
    private readonly chains: ChainStore,
    private readonly states: StateCache,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {}

  /** Adds all or none. Each counts once the Warden has checked it. */
  async contribute(tenant: SqlTenant, caseId: string, contributions: Contribution[]): Promise<void> {
    const userIds = [...new Set(contributions.map(({ contributorId }) => contributorId))];
    const [, , refusals, state] = await Promise.all([
      lockCase(tenant, caseId),
      // A revocation either waits for this commit and then reverts it, or came first and is seen here.
      tenant.sql`SELECT user_id FROM memberships WHERE user_id = ANY (${userIds}::uuid[]) ORDER BY 1 FOR SHARE`,
      Promise.all(userIds.map((userId) => checkAccess(tenant, 'case:write', { userId, caseId }))),
      this.read(tenant, caseId),
    ]);
    for (const refusal of refusals) if (refusal) throw refusal;
    // A revert that waits for this chain must not take in work that came after it was decided.
    if (!state) throw new LedgerBrokenError();
    const events = contributions.map((contribution) => ({ kind: 'contribution' as const, contribution }));
    await Promise.all([
      this.append(tenant, caseId, events),
      insertDeposits(
        tenant,
        caseId,
        contributions.flatMap((each) => depositRowsOf(each)),
      ),
      this.outbox.add(tenant, 'warden.check', caseId, contributions.map(({ id }) => id).join(' ')),
    ]);
  }

  /**
   * The verified chain as last committed, or null where it is broken and the case must run cold.
   * The state advances in place, so take what you need from it before the next `await`.
   */
  async read(tenant: SqlTenant, caseId: string): Promise<LedgerState | null> {
    try {
      return await this.states.at(tenant, caseId, async () => {
        const head = await this.committedHead(tenant, caseId);
        if (head.fault !== null) throw new KnownFault(head.fault);
        return head;
      });
    } catch (error) {
      if (!(error instanceof BrokenChainError)) throw error;
      if (!(error instanceof KnownFault)) await this.askForSweep(tenant, caseId);
      return null;
    }
  }

  /** As `read`, whatever the last sweep found. Throws `BrokenChainError`. */
  async verified(tenant: SqlTenant, caseId: string): Promise<LedgerState> {
    return this.states.at(tenant, caseId, () => this.committedHead(tenant, caseId));
  }

  /** A sweep that is already under way may have passed the damage, so one more may wait behind it. */
  async askForSweep(tenant: SqlTenant, caseId: string): Promise<void> {
    const asked = await tenant.sql`
      SELECT id FROM outbox_jobs WHERE case_id = ${caseId}::uuid AND name = 'warden.sweep'`;
    if (asked.length < 2) await this.outbox.add(tenant, 'warden.sweep', caseId, caseId);
  }

  /** The caller holds the case's lock. */
  async append(tenant: SqlTenant, caseId: string, events: LedgerEvent[]): Promise<Checkpoint> {
    const head = await this.chains.readHead(tenant, caseId);
    const heads = this.committedHeads.get(tenant) ?? new Map<string, StoredHead>();
    if (!heads.has(caseId)) this.committedHeads.set(tenant, heads.set(caseId, head));
    tenant.afterCommit(() => {
      for (const event of events)
        if (event.kind === 'verdict') this.metrics.verdicts.inc({ verdict: event.verdict });
    });
    return this.chains.append(tenant, caseId, head, events).catch((error: unknown) => {
      throw error instanceof BrokenChainError ? new LedgerBrokenError() : error;
    });
  }

  private async committedHead(tenant: SqlTenant, caseId: string): Promise<StoredHead> {
    return this.committedHeads.get(tenant)?.get(caseId) ?? this.chains.readHead(tenant, caseId);
  }
}

import { Injectable } from '@nestjs/common';
import type { CaseEffect, LedgerEvent } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type Appends, foreseeChange, type Ledgers, type LedgerState } from '@trails/ledger';
import { withdrawLinksBy } from '../accounts';
import { findInfluencedRuns } from '../commons';
import type { CaseKey } from '../core';
import { caseIdsOfMember, getMember, lockMember, lockWorkspace, setRevokedReason } from '../directory';
import { caseIdsContributedTo, Ledger } from '../ledger';
import { CaseFeed, Realtime, rooms } from '../live';

const RUNS_ON_RECORD = 200;

/** The cases that a person belongs to or has ever contributed to. */
export async function casesOf(tx: Transaction, personId: string): Promise<string[]> {
  return [
    ...new Set([...(await caseIdsOfMember(tx, personId)), ...(await caseIdsContributedTo(tx, personId))]),
  ].sort();
}

/** Carries out the plans of `@trails/ledger`: takes the locks, appends, and says what changed. */
@Injectable()
export class Enforcer {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
  ) {}

  async read(tx: Transaction, caseIds: string[]): Promise<Ledgers> {
    const ledgers = new Map<string, LedgerState | null>();
    for (const caseId of caseIds) ledgers.set(caseId, await this.ledger.read(tx, caseId));
    return ledgers;
  }

  /** Opens a transaction with one case's lock, and reads its ledger. */
  onCase<Result>(
    key: CaseKey,
    work: (tx: Transaction, ledgers: Ledgers) => Promise<Result>,
  ): Promise<Result> {
    return this.database.inCase(key, async (tx) => work(tx, await this.read(tx, [key.caseId])));
  }

  /** Opens a transaction during which a person can contribute nowhere, and reads the ledgers of all their cases. */
  onPerson<Result>(
    workspaceId: string,
    personId: string,
    work: (tx: Transaction, ledgers: Ledgers) => Promise<Result>,
  ): Promise<Result> {
    const find = (tx: Transaction): Promise<string[]> => lockWorkspace(tx).then(() => casesOf(tx, personId));
    const hold = (tx: Transaction): Promise<void> => lockMember(tx, personId);
    return this.database.inCases(workspaceId, { find, hold }, async (tx, caseIds) =>
      work(tx, await this.read(tx, caseIds)),
    );
  }

  /** Null gives write access back. Every guard reads this row, so tokens and queued jobs follow at once. */
  async setRevoked(tx: Transaction, userId: string, revokedReason: string | null): Promise<void> {
    // On reinstatement too: a revocation by 0.1.0 left their links in place.
    if (revokedReason !== null || (await getMember(tx, userId)).revokedReason !== null)
      await withdrawLinksBy(tx, userId);
    await setRevokedReason(tx, userId, revokedReason);
    this.realtime.workspaceChanged(tx);
    // Their pages connect again, and so learn of it.
    tx.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
  }

  async preview(tx: Transaction, ledgers: Ledgers, appends: Appends): Promise<CaseEffect[]> {
    const effects: CaseEffect[] = [];
    for (const [caseId, events] of appends) {
      const state = ledgers.get(caseId);
      const { change, withdrawnIds } = state
        ? foreseeChange(state, events)
        : { change: null, withdrawnIds: [] };
      const { count, ids } = await findInfluencedRuns(tx, caseId, withdrawnIds, RUNS_ON_RECORD);
      effects.push({ caseId, change, ledger: null, affectedRunCount: count, affectedRunIds: ids });
    }
    return effects;
  }

  async apply(tx: Transaction, ledgers: Ledgers, appends: Appends): Promise<CaseEffect[]> {
    const effects = await this.preview(tx, ledgers, appends);
    for (const effect of effects) {
      const events = appends.get(effect.caseId) as LedgerEvent[];
      if (effect.change) effect.ledger = await this.append(tx, effect.caseId, events);
    }
    return effects;
  }

  async append(tx: Transaction, caseId: string, events: LedgerEvent[]): Promise<CaseEffect['ledger']> {
    const [first] = events;
    const subjectId = first.kind === 'verdict' ? first.contributionId : null;
    const head = await this.ledger.append(tx, caseId, events);
    await this.feed.append(tx, { caseId }, 'commons.changed', subjectId);
    return head;
  }
}

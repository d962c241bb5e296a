import { hash, randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { RowPair } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { type Counted, depositRowsOf, type LedgerState, reconcileRows, type Repair } from '@trails/ledger';
import { digestDeposits, insertDeposits, listDeposits, setDepositsAside } from '../ledger';
import { Enforcer } from './enforcer';
import { Recorder, ROWS_ON_RECORD } from './recorder';

const CONTRIBUTIONS_PER_BATCH = 1000;

/** The same text as `digestDeposits` makes of the stored rows. */
function digestOf(contribution: Counted): string | undefined {
  const lines = depositRowsOf(contribution).map(
    (row) =>
      `${row.contributorId} ${row.day} ${row.amount} ${row.tick ?? '-'} ${row.scorer} ${row.topic} ${row.target} ${row.targetId}`,
  );
  return lines.length === 0
    ? undefined
    : hash('sha256', `${lines.length} ${lines.sort().join('\n')}`, 'base64');
}

/** Keeps the `deposits` table equal to the chain. */
@Injectable()
export class RowReconciler {
  private readonly digests = new WeakMap<Counted, string | undefined>();

  constructor(
    private readonly enforcer: Enforcer,
    private readonly records: Recorder,
  ) {}

  /**
   * The contribution ids whose rows may differ from the chain, by one digest each, so that unchanged
   * rows never leave Postgres. It takes no lock, so work in progress is suspected too.
   */
  async findSuspects(tx: Transaction, caseId: string, state: LedgerState): Promise<string[]> {
    const stored = await digestDeposits(tx, caseId);
    const suspects: string[] = [];
    for (const [index, { contribution }] of state.contributions().entries()) {
      if (!this.digests.has(contribution)) this.digests.set(contribution, digestOf(contribution));
      if (stored.get(contribution.id) !== this.digests.get(contribution)) suspects.push(contribution.id);
      stored.delete(contribution.id);
      if (index % CONTRIBUTIONS_PER_BATCH === 0) await setImmediate();
    }
    return [...suspects, ...stored.keys()];
  }

  /** Under the case's lock, compares the suspects row by row. What another sweep has mended is left alone. */
  async repair(tx: Transaction, caseId: string, state: LedgerState, suspects: string[]): Promise<void> {
    const recordId = randomUUID();
    const rows: RowPair[] = [];
    let worst: Pick<Repair<unknown>, 'verdict' | 'cause'> | undefined;
    let count = 0;
    for (let start = 0; start < suspects.length; start += CONTRIBUTIONS_PER_BATCH) {
      const ids = suspects.slice(start, start + CONTRIBUTIONS_PER_BATCH);
      const repair = await repairBatch(tx, { caseId, recordId }, state, ids);
      if (!repair) continue;
      if (worst?.verdict !== 'unbacked') worst = { verdict: repair.verdict, cause: repair.cause };
      rows.push(...repair.differences.slice(0, ROWS_ON_RECORD - rows.length));
      count += repair.differences.length;
    }
    if (!worst) return;
    const event = { kind: 'repair', verdict: worst.verdict, recordId } as const;
    const effects = await this.enforcer.apply(tx, new Map([[caseId, state]]), new Map([[caseId, [event]]]));
    const found = { caseId, ...worst, rows, count, effects };
    await this.records.add(tx, { id: recordId, kind: 'tampering', action: 'reverted', ...found });
  }
}

async function repairBatch(
  tx: Transaction,
  { caseId, recordId }: { caseId: string; recordId: string },
  state: LedgerState,
  ids: string[],
): Promise<Repair<unknown> | null> {
  const stored = await listDeposits(tx, caseId, ids);
  const rowIds = new Map(stored.map(({ id, ...row }) => [row, id]));
  const repair = reconcileRows(state, ids, [...rowIds.keys()]);
  if (!repair) return null;
  await setDepositsAside(
    tx,
    recordId,
    repair.setAside.map((row) => String(rowIds.get(row))),
  );
  await insertDeposits(tx, caseId, repair.rebuild);
  return repair;
}

import { Injectable } from '@nestjs/common';
import type { Transaction } from '@trails/database';
import { LRUCache } from 'lru-cache';
import { refreshStatistics } from '../documents';

/** Any plan is quick on fewer. */
const FEWEST_ROWS = 1000;

/**
 * Postgres plans by the counts that it last took, and would read all of a case that it takes for a small one.
 * So it counts again whenever the rows that this process has added to a case have doubled.
 */
@Injectable()
export class Statistics {
  private readonly cases = new LRUCache<string, { added: number; dueAt: number }>({ max: 10_000 });

  async count(tx: Transaction, caseId: string, addedRows: number): Promise<void> {
    const tally = this.cases.get(caseId) ?? { added: 0, dueAt: FEWEST_ROWS };
    this.cases.set(caseId, tally);
    if ((tally.added += addedRows) < tally.dueAt) return;
    tally.dueAt = 2 * tally.added;
    await refreshStatistics(tx);
  }
}

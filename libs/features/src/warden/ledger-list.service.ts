import { Injectable } from '@nestjs/common';
import type { LedgerQuery, LedgerRow, Page } from '@trails/contracts';
import { Database } from '@trails/database';
import { toPage } from '../core';
import { type ListedEntry, pageOfEntries } from '../ledger';
import { OffLoop } from '../off-loop';
import { Enforcer } from './enforcer';
import { readNames } from './names';

/** Ledger entries as storage has them, so that a reviewer can look into a broken chain too. */
@Injectable()
export class LedgerListService {
  constructor(
    private readonly database: Database,
    private readonly enforcer: Enforcer,
  ) {}

  @OffLoop()
  async list(workspaceId: string, query: LedgerQuery): Promise<Page<LedgerRow>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfEntries(tx, query);
      const ledgers = await this.enforcer.read(tx, [...new Set(rows.map((row) => row.caseId))]);
      const namesOf = await readNames(
        tx,
        rows.flatMap((row) => [row.caseId, row.personId]),
      );
      const toRow = (row: ListedEntry): LedgerRow => ({
        ...row,
        status: ledgers.get(row.caseId)?.contribution(row.contributionId ?? '')?.status ?? null,
        names: namesOf([row.caseId, row.personId]),
      });
      return toPage(rows, query, (row) => `${row.at}_${row.caseId}_${row.sequence}`, toRow);
    });
  }
}

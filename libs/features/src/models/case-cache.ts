import type { Database, Transaction } from '@trails/database';
import type { CacheEntry, JudgementCache } from '@trails/models';
import type { CaseKey } from '../core';
import { countErased, GraphErasedError } from '../documents';
import { insertJudgements, readJudgements } from './judgement.store';

/** A case's judgements in Postgres. Cases share none: a stored answer would tell one what another holds. */
export class CaseCache implements JudgementCache {
  readonly owner: string;

  constructor(
    private readonly database: Database,
    private readonly key: CaseKey,
  ) {
    this.owner = key.workspaceId;
  }

  get(keys: string[]): Promise<Map<string, unknown>> {
    return this.database.inWorkspace(this.owner, (tx) => readJudgements(tx, this.key.caseId, keys));
  }

  add(entries: CacheEntry[]): Promise<Map<string, unknown>> {
    const { caseId } = this.key;
    return this.database.inCase(this.key, async (tx) => {
      await requireUnerased(
        tx,
        caseId,
        entries.flatMap(({ documentIds }) => documentIds),
      );
      await insertJudgements(tx, caseId, entries);
      return readJudgements(
        tx,
        caseId,
        entries.map(({ key }) => key),
      );
    });
  }
}

/** Call before storing what derives from documents: one may have been erased while a model read it. */
export async function requireUnerased(tx: Transaction, caseId: string, documentIds: string[]): Promise<void> {
  tx.requireLock(caseId);
  if ((await countErased(tx, caseId, [...new Set(documentIds)])) > 0) throw new GraphErasedError();
}

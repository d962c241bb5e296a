import { Injectable } from '@nestjs/common';
import type { SqlTenant } from '@trails/database';
import { Commons, type Counted, type Moment, utcDay } from '@trails/ledger';
import { absentDocuments } from '../evidence/graph-versions';
import { Ledger } from '../ledger/ledger';

export interface CaseCommons {
  version: number;
  commons: Commons;
  moment: Moment;
}

/** Each case's commons, folded from its verified chain. Deposit rows play no part in it. */
@Injectable()
export class CommonsStore {
  /** The ledger only appends to one list until a revert replaces it, so a fold lives as long as its list. */
  private readonly folds = new WeakMap<readonly Counted[], { commons: Commons; length: number }>();

  constructor(private readonly ledger: Ledger) {}

  /** Null where the chain is broken. The fold advances in place, so read it before the next `await`. */
  async open(tenant: SqlTenant, caseId: string): Promise<CaseCommons | null> {
    const [absent, state] = await Promise.all([
      absentDocuments(tenant, caseId),
      this.ledger.read(tenant, caseId),
    ]);
    if (!state) return null;
    const skippedDocuments = new Set(absent.keys());
    const { counted, version } = state;
    const fold = this.folds.get(counted) ?? { commons: new Commons(), length: 0 };
    while (fold.length < counted.length) fold.commons.add(counted[fold.length++]);
    this.folds.set(counted, fold);
    return { version, commons: fold.commons, moment: { day: utcDay(Date.now()), skippedDocuments } };
  }
}

import { Injectable } from '@nestjs/common';
import type { Transaction } from '@trails/database';
import { Commons, type Counted, type Moment, utcDay } from '@trails/ledger';
import { findCase } from '../directory';
import { absentDocuments, type Follow, readFollower } from '../documents';
import { Ledger } from '../ledger';

export interface CaseCommons {
  version: number;
  commons: Commons;
  moment: Moment;
}

interface Fold {
  commons: Commons;
  length: number;
  movedIn: number;
}

function targetsOf(contribution: Counted): string[] {
  return contribution.kind === 'mark' ? [contribution.targetId] : contribution.deposits.map(({ id }) => id);
}

/** The chain keeps the ids that a contribution was made on. It counts for the text that they stood for. */
function followed(contribution: Counted, follow: Follow): Counted {
  if (targetsOf(contribution).every((id) => follow(id) === id)) return contribution;
  const deposits = contribution.deposits.map((deposit) => ({ ...deposit, id: follow(deposit.id) }));
  return contribution.kind === 'mark'
    ? { ...contribution, deposits, targetId: follow(contribution.targetId) }
    : { ...contribution, deposits };
}

/** Each case's commons, folded from its verified chain. Deposit rows play no part in it. */
@Injectable()
export class CommonsStore {
  /** The ledger only appends to one list until a revert replaces it, so a fold lives as long as its list, or until text moves. */
  private readonly folds = new WeakMap<readonly Counted[], Fold>();

  constructor(private readonly ledger: Ledger) {}

  /** Null where the chain is broken. The fold advances in place, so read it before the next `await`. */
  async open(tx: Transaction, caseId: string): Promise<CaseCommons | null> {
    const absent = await absentDocuments(tx, caseId);
    const movedIn = (await findCase(tx, caseId))?.movedIn ?? 0;
    const state = await this.ledger.read(tx, caseId);
    if (!state) return null;
    const skippedDocuments = new Set(absent.keys());
    const { counted, version } = state;
    const known = this.folds.get(counted);
    const fold = known && known.movedIn >= movedIn ? known : { commons: new Commons(), length: 0, movedIn };
    this.folds.set(counted, fold);
    const end = counted.length;
    const follow =
      fold.movedIn > 0 && (await readFollower(tx, caseId, counted.slice(fold.length).flatMap(targetsOf)));
    for (; fold.length < end; fold.length++)
      fold.commons.add(follow ? followed(counted[fold.length], follow) : counted[fold.length]);
    // Another reader took the fold further meanwhile, so it is no longer that of `version`.
    if (fold.length > end) return this.open(tx, caseId);
    return { version, commons: fold.commons, moment: { day: utcDay(Date.now()), skippedDocuments } };
  }
}

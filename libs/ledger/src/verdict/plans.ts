import type { LedgerEvent, VerdictAction, WardenRecord } from '@trails/contracts';
import type { LedgerState, RevertEvent } from '../chain';
import { actionFor, type Finding } from './judge';

/** The locked cases of one transaction, by id. Null stands for a broken chain. */
export type Ledgers = ReadonlyMap<string, LedgerState | null>;

/** What to append to each case. A broken chain's share waits until it is restored: see `owedReverts`. */
export type Appends = Map<string, LedgerEvent[]>;

export interface VerdictPlan {
  action: VerdictAction;
  appends: Appends;
  /** Set where the contributor is revoked. */
  revert?: RevertEvent;
}

/** Null where there is nothing to do: another delivery of the check came first, or the chain has broken. */
export function planVerdict(
  ledgers: Ledgers,
  { caseId, contributionId, recordId }: { caseId: string; contributionId: string; recordId: string },
  { verdict, cause }: Finding,
): VerdictPlan | null {
  const claim = ledgers.get(caseId)?.unchecked.get(contributionId);
  if (!claim) return null;
  const { contributorId } = claim;
  const action = actionFor(claim, verdict);
  const judged: LedgerEvent = {
    kind: 'verdict',
    contributionId,
    contributorId,
    verdict,
    cause,
    action,
    recordId: action === 'counted' ? null : recordId,
  };
  if (action !== 'reverted+revoked') return { action, appends: new Map([[caseId, [judged]]]) };

  const revert: RevertEvent = { kind: 'revert', subject: { type: 'contributor', id: contributorId } };
  const appends = planRevert(ledgers, revert, recordId);
  return { action, revert, appends: appends.set(caseId, [judged, ...(appends.get(caseId) ?? [])]) };
}

/** A revert or a restore goes to each case in which it changes something, or might. */
export function planRevert(ledgers: Ledgers, revert: RevertEvent, recordId: string): Appends {
  const touched = [...ledgers].filter(([, state]) => !state || state.changedBy(revert).length > 0);
  return new Map(touched.map(([caseId]) => [caseId, [{ ...revert, recordId }]]));
}

/**
 * The reverts and restores that are on record for a case and not in its chain, because the chain was
 * broken at the time or has been rolled back since. `records` are oldest first.
 */
export function owedReverts(
  state: LedgerState,
  caseId: string,
  records: (Pick<WardenRecord, 'id' | 'revert'> & { effects: { caseId: string }[] })[],
): LedgerEvent[] {
  const lastWord = new Map(records.map(({ revert }) => [revert?.subject.id, revert?.kind]));
  const here = records.filter(({ effects }) => effects.some((effect) => effect.caseId === caseId));
  const latestHere = new Map(here.map((record) => [record.revert?.subject.id, record]));
  // One that has been reversed since, in whichever case, is no longer owed.
  return [...latestHere.values()].flatMap(({ id, revert }) =>
    revert && !state.hasRecord(id) && lastWord.get(revert.subject.id) === revert.kind
      ? [{ ...revert, recordId: id }]
      : [],
  );
}

import { hash } from 'node:crypto';
import type { MarkContribution, RunContribution } from '@trails/contracts';
import { documentIdsOf, halved, ratio } from '@trails/graph';

/** A contribution without what only its check needs. */
export type Deposited =
  | MarkContribution
  | Pick<RunContribution, 'kind' | 'id' | 'contributorId' | 'day' | 'scorer' | 'topic' | 'deposits'>;

/** A contribution that counts, with its place in the case's chain. Only the order of the places matters. */
export type Counted = Deposited & { sequence: number };

/** What a fold depends on besides the contributions. */
export interface Moment {
  day: number;
  /** Erased and withdrawn documents. */
  skippedDocuments?: ReadonlySet<string>;
}

/**
 * Of the contributions in one slot, only the latest counts. A run's slot is its topic's terms, whatever
 * their weights and its seed. A mark's is what it judges. The hash only keeps it short.
 */
export function slotOf(contribution: Deposited): string {
  const subject =
    contribution.kind === 'mark'
      ? `${contribution.hypothesisId} ${contribution.targetId}`
      : contribution.topic.map(([term]) => term).join(' ');
  return hash('sha256', `${contribution.contributorId} ${contribution.kind} ${subject}`, 'base64');
}

/** The share of its original amount that a deposit still has. */
export function freshness(ageDays: number, halfLifeDays: number): number {
  return ratio(halved(Math.max(0, ageDays), halfLifeDays), halved(0, halfLifeDays));
}

/** A run that passed through a document owes its other deposits to it too, so it is skipped whole. */
export function isSkipped({ deposits }: Deposited, { skippedDocuments }: Moment): boolean {
  if (!skippedDocuments?.size) return false;
  return deposits.some((deposit) => documentIdsOf(deposit.id).some((id) => skippedDocuments.has(id)));
}

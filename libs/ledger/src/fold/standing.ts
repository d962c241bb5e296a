import type { Contribution } from '@trails/contracts';
import { halved, ratio } from '@trails/graph';
import { documentsUnder } from '../contribution';
import type { FoldParameters } from './parameters';

/** A contribution that counts, with its place in the case's chain. Only the order of the places matters. */
export type Counted = Contribution & { sequence: number };

/** What a fold depends on besides the contributions. */
export interface Moment {
  day: number;
  /** Erased and withdrawn documents. */
  skippedDocuments?: ReadonlySet<string>;
}

/** The latest contribution of one person on one subject. */
export interface Standing {
  slot: string;
  contribution: Counted;
}

/** A run's subject is its topic's terms, whatever their weights and its seed. A mark's is what it judges. */
export function slotOf(contribution: Contribution): string {
  const subject =
    contribution.kind === 'mark'
      ? `${contribution.hypothesisId} ${contribution.targetId}`
      : contribution.topic.map(([term]) => term).join(' ');
  return `${contribution.contributorId} ${contribution.kind} ${subject}`;
}

/** The share of its original amounts that a contribution still has. */
export function freshness({ kind, day }: Contribution, today: number, parameters: FoldParameters): number {
  const { halfLifeDays } = parameters[kind];
  return ratio(halved(Math.max(0, today - day), halfLifeDays), halved(0, halfLifeDays));
}

/** A run that passed through a document owes its other deposits to it too, so it is skipped whole. */
export function isSkipped({ deposits }: Contribution, { skippedDocuments }: Moment): boolean {
  if (!skippedDocuments?.size) return false;
  return deposits.some((deposit) => documentsUnder(deposit).some((id) => skippedDocuments.has(id)));
}

import { hash } from 'node:crypto';
import type { Contribution } from '@trails/contracts';
import { canonicalJson, compareText } from '@trails/graph';

/** A contribution that counts, with its place in the case's chain. Only the order of the places matters. */
export type Counted = Contribution & { sequence: number };

/** What a fold depends on besides the contributions. */
export interface Moment {
  day: number;
  /** Erased and withdrawn documents. */
  skippedDocuments?: ReadonlySet<string>;
}

/** A later contribution with the same key takes the place of an earlier one. */
function slotOf(contribution: Contribution): string {
  const subject =
    contribution.kind === 'mark'
      ? `${contribution.hypothesisId} ${contribution.targetId}`
      : contribution.topic.map(([term]) => term).join(' ');
  return `${contribution.contributorId} ${contribution.kind} ${subject}`;
}

export class Commons {
  private readonly latest = new Map<string, Counted>();

  add(contribution: Counted): void {
    const slot = slotOf(contribution);
    if ((this.latest.get(slot)?.sequence ?? -1) < contribution.sequence) this.latest.set(slot, contribution);
  }

  /** Equal digests mean that every run reads the same from both, bit for bit. */
  digest({ day }: Moment): string {
    const standing = [...this.latest]
      .sort(([left], [right]) => compareText(left, right))
      .map(([slot, { topic, deposits, day: made }]) => [slot, topic, deposits, day - made]);
    return hash('sha256', `commons ${canonicalJson(standing)}`);
  }
}

export function foldCommons(contributions: Iterable<Counted>): Commons {
  const commons = new Commons();
  for (const contribution of contributions) commons.add(contribution);
  return commons;
}

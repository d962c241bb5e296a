import type { Contribution } from '@trails/contracts';
import type { RevertEvent } from '../chain';
import type { Counted } from '../fold';

/** What really happened to one contribution. */
export interface Fact {
  caseId: string;
  contribution: Contribution;
  forged: boolean;
  /** Null until its check has committed; false where its inputs were gone by then. */
  verifiable: boolean | null;
  revertedWith: Set<string>;
}

/** Keeps the truth in the plainest way, with no chain and none of the ledger's code, to hold the Warden to. */
export class Oracle {
  readonly facts = new Map<string, Fact>();
  /** By case and subject: what was decided while that case's chain was broken. */
  private readonly waiting = new Map<string, Map<string, RevertEvent>>();

  add(caseId: string, contribution: Contribution, forged: boolean): void {
    this.facts.set(contribution.id, {
      caseId,
      contribution,
      forged,
      verifiable: null,
      revertedWith: new Set(),
    });
  }

  revert(caseId: string, revert: RevertEvent, chainIsWhole: boolean): void {
    const waiting = this.waiting.get(caseId) ?? new Map<string, RevertEvent>();
    const { id } = revert.subject;
    this.waiting.set(caseId, waiting.set(id, revert));
    if (!chainIsWhole) return;
    waiting.delete(id);
    for (const { contribution, revertedWith } of this.factsOf(caseId)) {
      const targets =
        contribution.kind === 'mark' ? [contribution.targetId] : contribution.deposits.map((row) => row.id);
      const covered =
        contribution.contributorId === id || targets.some((target) => target.includes(`${id}-`));
      if (revert.kind === 'restore') revertedWith.delete(id);
      else if (covered) revertedWith.add(id);
    }
  }

  sweptWhole(caseId: string): void {
    for (const revert of [...(this.waiting.get(caseId)?.values() ?? [])]) this.revert(caseId, revert, true);
  }

  /** The same history, had nothing forged or reverted ever been submitted: even the numbering closes up. */
  cleanHistory(caseId: string): Counted[] {
    return this.factsOf(caseId)
      .filter(({ forged, verifiable, revertedWith }) => !forged && verifiable && revertedWith.size === 0)
      .map(({ contribution }, sequence) => ({ ...contribution, sequence }));
  }

  factsOf(caseId: string): Fact[] {
    return [...this.facts.values()].filter((fact) => fact.caseId === caseId);
  }
}

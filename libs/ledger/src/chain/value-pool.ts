import { hash } from 'node:crypto';
import type { Contribution, Deposit, Topic } from '@trails/contracts';
import type { Counted } from '../fold';

/** Bounds the search among the deposits on one target. */
const VARIANTS_KEPT = 16;

/**
 * A case's contributions name the same people, topics and deposits again and again. This keeps each
 * once, so that a process can hold a long ledger. What it gives out must never be changed.
 */
export class ValuePool {
  private readonly words = new Map<string, string>();
  private readonly topics = new Map<string, Topic>();
  private readonly depositsByTarget = new Map<string, Deposit[]>();

  /** Drops what only a run's check needs, and changes no other value. */
  counted(contribution: Contribution, sequence: number): Counted {
    const contributorId = this.word(contribution.contributorId);
    const topic = this.topic(contribution.topic);
    const deposits = contribution.deposits.map((deposit) => this.deposit(deposit));
    if (contribution.kind === 'mark')
      return Object.assign({ sequence }, contribution, { contributorId, topic, deposits });
    const { kind, id, day, scorer } = contribution;
    return { kind, id, contributorId, day, scorer, topic, deposits, sequence };
  }

  private word(text: string): string {
    const known = this.words.get(text);
    if (known === undefined) this.words.set(text, text);
    return known ?? text;
  }

  private topic(topic: Topic): Topic {
    const key = hash('sha256', JSON.stringify(topic), 'base64');
    if (!this.topics.has(key)) {
      for (const term of topic) term[0] = this.word(term[0]);
      this.topics.set(key, topic);
    }
    return this.topics.get(key)!;
  }

  private deposit(deposit: Deposit): Deposit {
    const variants = this.depositsByTarget.get(deposit.id) ?? [];
    const same = variants.find(
      ({ target, amount, tick }) =>
        amount === deposit.amount && tick === deposit.tick && target === deposit.target,
    );
    if (same) return same;
    deposit.id = variants.at(0)?.id ?? deposit.id;
    if (variants.length < VARIANTS_KEPT) this.depositsByTarget.set(deposit.id, variants.concat(deposit));
    return deposit;
  }
}

import { hash } from 'node:crypto';

/** The simulator's only source of chance, so that a seed replays a history exactly. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return parseInt(hash('sha256', `${this.seed} ${this.rolls++}`).slice(0, 8), 16) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Removes an item and returns it; undefined where there is none. */
  draw<Item>(items: Item[]): Item | undefined {
    return items.length > 0 ? items.splice(this.below(items.length), 1)[0] : undefined;
  }
}

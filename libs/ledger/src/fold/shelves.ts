import type { Topic } from '@trails/contracts';
import { compareText, ONE } from '@trails/graph';
import type { Source } from './blend';
import { type Counted, freshness, isSkipped, type Moment } from './counted';
import type { KindParameters } from './parameters';
import { TopicIndex } from './topic-index';

/** What one person contributed on one topic on one day. It all weighs alike, so it is chosen as one. */
interface Shelf {
  key: string;
  contributorId: string;
  day: number;
  contributions: Set<Counted>;
}

interface Choice {
  shelf: Shelf;
  likeness: number;
  weight: number;
}

export interface Wanted {
  /** Null takes every topic as the same one. */
  topic: Topic | null;
  contributorId?: string;
  /** How many shelves of each contributor. */
  limit: number;
}

const precedes = (left: Choice, right: Choice): boolean =>
  (right.weight - left.weight || compareText(left.shelf.key, right.shelf.key)) < 0;

/** The contributions of one kind, filed so that a reader meets only those on related topics. */
export class Shelves {
  private readonly byKey = new Map<string, Shelf>();
  private readonly index = new TopicIndex<Shelf>();

  constructor(private readonly parameters: KindParameters) {}

  add(contribution: Counted): void {
    this.shelfFor(contribution).contributions.add(contribution);
  }

  remove(contribution: Counted): void {
    this.shelfFor(contribution).contributions.delete(contribution);
  }

  /** The limit is each contributor's own, so nobody's volume can crowd out another's work. */
  weightiest({ topic, contributorId, limit }: Wanted, moment: Moment): Source[] {
    const { minLikeness, halfLifeDays } = this.parameters;
    const counts = (contribution: Counted): boolean => !isSkipped(contribution, moment);
    const chosen = new Map<string, Choice[]>();
    const consider = (shelf: Shelf, likeness: number): void => {
      if (contributorId !== undefined && shelf.contributorId !== contributorId) return;
      const best = chosen.get(shelf.contributorId) ?? [];
      const weight = likeness * freshness(moment.day - shelf.day, halfLifeDays);
      if (best.length === limit && weight < best[limit - 1].weight) return;
      if (![...shelf.contributions].some(counts)) return;
      const choice = { shelf, likeness, weight };
      best.splice(best.findLastIndex((other) => precedes(other, choice)) + 1, 0, choice);
      if (best.length > limit) best.pop();
      chosen.set(shelf.contributorId, best);
    };
    if (topic) this.index.visitAlike(topic, minLikeness, consider);
    else for (const shelf of this.index.items) consider(shelf, ONE);
    return [...chosen.values()].flat().flatMap(({ shelf, likeness }) => {
      const left = freshness(moment.day - shelf.day, halfLifeDays);
      return [...shelf.contributions]
        .filter(counts)
        .map((contribution) => ({ contribution, likeness, freshness: left }));
    });
  }

  private shelfFor({ contributorId, day, topic }: Counted): Shelf {
    const key = `${contributorId} ${day} ${topic.join()}`;
    let shelf = this.byKey.get(key);
    if (!shelf) {
      shelf = { key, contributorId, day, contributions: new Set() };
      this.byKey.set(key, shelf);
      this.index.add(topic, shelf);
    }
    return shelf;
  }
}

import type { Topic } from '@trails/contracts';
import { ratio } from '@trails/graph';

/** Weights that add up to 1, since a topic holds only the heaviest of a question's terms. */
function normalised(topic: Topic): Topic {
  const total = topic.reduce((sum, [, weight]) => sum + weight, 0);
  return topic.map(([term, weight]) => [term, ratio(weight, total)]);
}

/** Finds what is filed under topics like a given one, at the cost of the topics that share a term with it. */
export class TopicIndex<Item> {
  private readonly shelves: Set<Item>[] = [];
  private readonly byTopic = new Map<string, Set<Item>>();
  /** For each term: a shelf's number and the term's weight in its topic, in turn. */
  private readonly postings = new Map<string, number[]>();
  private overlaps = new Int32Array(0);

  /** The items of exactly this topic. The caller adds to them and removes from them. */
  shelf(topic: Topic): Set<Item> {
    const key = topic.join();
    const known = this.byTopic.get(key);
    if (known) return known;
    for (const [term, weight] of normalised(topic)) {
      if (!this.postings.has(term)) this.postings.set(term, []);
      this.postings.get(term)!.push(this.shelves.length, weight);
    }
    const shelf = new Set<Item>();
    this.shelves.push(shelf);
    this.byTopic.set(key, shelf);
    return shelf;
  }

  /** Two topics are as alike as the weight that they have in common, from 0 to 1. */
  visitAlike(topic: Topic, minLikeness: number, visit: (item: Item, likeness: number) => void): void {
    if (this.overlaps.length < this.shelves.length) this.overlaps = new Int32Array(2 * this.shelves.length);
    const { overlaps } = this;
    const touched: number[] = [];
    for (const [term, weight] of normalised(topic)) {
      const postings = this.postings.get(term) ?? [];
      for (let at = 0; at < postings.length; at += 2) {
        if (overlaps[postings[at]] === 0) touched.push(postings[at]);
        overlaps[postings[at]] += Math.min(weight, postings[at + 1]);
      }
    }
    for (const number of touched) {
      const likeness = overlaps[number];
      overlaps[number] = 0;
      if (likeness >= minLikeness) for (const item of this.shelves[number]) visit(item, likeness);
    }
  }
}

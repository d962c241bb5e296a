import type { Topic } from '@trails/contracts';
import { ONE, ratio } from '@trails/graph';

/** Weights that add up to 1, since a topic holds only the heaviest of a question's terms. */
function normalised(topic: Topic): Topic {
  const total = topic.reduce((sum, [, weight]) => sum + weight, 0);
  return topic.map(([term, weight]) => [term, Math.max(1, ratio(weight, total))]);
}

/** Finds what is filed under topics like a given one, at the cost of the topics that share a term with it. */
export class TopicIndex<Item> {
  readonly items: Item[] = [];
  /** For each term: an item's number and the term's weight in its topic, in turn. */
  private readonly postings = new Map<string, number[]>();
  private overlaps = new Int32Array(0);
  private touched = new Int32Array(0);

  add(topic: Topic, item: Item): void {
    for (const [term, weight] of normalised(topic)) {
      if (!this.postings.has(term)) this.postings.set(term, []);
      this.postings.get(term)!.push(this.items.length, weight);
    }
    this.items.push(item);
  }

  /** Two topics are as alike as the weight that they have in common, from 0 to 1. */
  visitAlike(topic: Topic, minLikeness: number, visit: (item: Item, likeness: number) => void): void {
    if (this.overlaps.length < this.items.length) {
      this.overlaps = new Int32Array(2 * this.items.length);
      this.touched = new Int32Array(2 * this.items.length);
    }
    const { overlaps, touched } = this;
    let touchedCount = 0;
    for (const [term, weight] of normalised(topic)) {
      const postings = this.postings.get(term) ?? [];
      for (let at = 0; at < postings.length; at += 2) {
        const number = postings[at];
        if (overlaps[number] === 0) touched[touchedCount++] = number;
        overlaps[number] += Math.min(weight, postings[at + 1]);
      }
    }
    for (let at = 0; at < touchedCount; at++) {
      const likeness = overlaps[touched[at]];
      overlaps[touched[at]] = 0;
      if (likeness >= minLikeness) visit(this.items[touched[at]], Math.min(ONE, likeness));
    }
  }
}

import type { Topic } from '@trails/contracts';
import { compareText, ONE } from '@trails/graph';

import { type Counted, freshness, isSkipped, type Moment } from './counted';
import { type KindParameters, SAME_QUESTION } from './parameters';
import { TopicIndex } from './topic-index';
import type { Source } from './votes';

/** What one person contributed on one topic on one day. It all weighs alike, so it is chosen as one. Never empty. */
type Shelf = Counted[];

/** The shelves of one topic. */
interface Bay {
  key: string;
  shelves: Shelf[];
}

interface Choice {
  bay: Bay;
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
  /** All of this person's shelves on the same question are read, beyond the limit. */
  readerId?: string;
}

const precedes = (left: Choice, right: Choice): boolean =>
  (right.weight - left.weight ||
    left.shelf[0].day - right.shelf[0].day ||
    compareText(left.bay.key, right.bay.key)) < 0;

/** Contributions mostly come in the order of their days, so the search starts from the end. */
const placeIn = ({ shelves }: Bay, { contributorId, day }: Counted): number =>
  shelves.findLastIndex(([first]) => first.day === day && first.contributorId === contributorId);

/** The contributions of one kind, filed so that a reader meets only those on related topics. */
export class Shelves {
  private readonly bays = new Map<string, Bay>();
  private readonly index = new TopicIndex<Bay>();

  constructor(private readonly parameters: KindParameters) {}

  add(contribution: Counted): void {
    const bay = this.bayFor(contribution.topic);
    const place = placeIn(bay, contribution);
    if (place < 0) bay.shelves.push([contribution]);
    else bay.shelves[place].push(contribution);
  }

  /** It must have been added. */
  remove(contribution: Counted): void {
    const bay = this.bayFor(contribution.topic);
    const place = placeIn(bay, contribution);
    const shelf = bay.shelves[place];
    if (shelf.length === 1) bay.shelves.splice(place, 1);
    else shelf.splice(shelf.indexOf(contribution), 1);
  }

  /** The limit is each contributor's own, so nobody's volume can crowd out another's work. */
  weightiest({ topic, contributorId: onlyId, limit, readerId }: Wanted, moment: Moment): Source[] {
    const { minLikeness, halfLifeDays } = this.parameters;
    const counts = (contribution: Counted): boolean => !isSkipped(contribution, moment);
    const chosen = new Map<string, Choice[]>();
    const own: Pick<Choice, 'shelf' | 'likeness'>[] = [];
    const consider = (bay: Bay, likeness: number): void => {
      for (const shelf of bay.shelves) {
        const { contributorId, day } = shelf[0];
        if (onlyId !== undefined && contributorId !== onlyId) continue;
        if (contributorId === readerId && likeness >= SAME_QUESTION) {
          own.push({ shelf, likeness });
          continue;
        }
        const best = chosen.get(contributorId) ?? [];
        const weight = likeness * freshness(moment.day - day, halfLifeDays);
        if (best.length === limit && weight < best[limit - 1].weight) continue;
        if (!shelf.some(counts)) continue;
        const choice = { bay, shelf, likeness, weight };
        best.splice(best.findLastIndex((other) => precedes(other, choice)) + 1, 0, choice);
        if (best.length > limit) best.pop();
        chosen.set(contributorId, best);
      }
    };
    if (topic) this.index.visitAlike(topic, minLikeness, consider);
    else for (const bay of this.index.items) consider(bay, ONE);
    const byPerson = new Map<string, typeof own>(chosen);
    if (readerId !== undefined) byPerson.set(readerId, own.concat(chosen.get(readerId) ?? []));
    return [...byPerson.values()].flat().flatMap(({ shelf, likeness }) => {
      const left = freshness(moment.day - shelf[0].day, halfLifeDays);
      return shelf.filter(counts).map((contribution) => ({ contribution, likeness, freshness: left }));
    });
  }

  private bayFor(topic: Topic): Bay {
    const key = topic.join();
    let bay = this.bays.get(key);
    if (!bay) {
      bay = { key, shelves: [] };
      this.bays.set(key, bay);
      this.index.add(topic, bay);
    }
    return bay;
  }
}

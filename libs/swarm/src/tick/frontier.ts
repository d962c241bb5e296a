import { compareChains, type Chain } from '../terrain/chain';
import type { Place } from '../terrain/place';

/** The mark that agents leave on a fragment that they have read. */
export interface Visit {
  /** One bit for each of them. */
  readers: number;
  /** The score of the strongest chain that has ended there. */
  bestScore: number;
}

/** Where the trails have been, and the best steps not yet taken: starts, and links that branch off a trail. */
export class Frontier {
  /** Best first. */
  readonly options: Chain[] = [];
  readonly visits = new Map<Place, Visit>();
  /** The joins that have been walked. Each marks a person. */
  private readonly joins: Chain[] = [];
  private joinsConsidered = 1;
  private readonly meetings: Chain[] = [];
  private readonly taken = new Set<Chain>();

  constructor(
    starts: Chain[],
    private readonly capacity: number,
  ) {
    for (const start of starts) this.open(start);
  }

  mark({ place, score }: Chain, agent: number): void {
    const { readers, bestScore } = this.visits.get(place) ?? { readers: 0, bestScore: score };
    this.visits.set(place, { readers: readers | (1 << agent), bestScore: Math.max(bestScore, score) });
  }

  /** Closes a step and opens those that lead on from it. */
  advance(chain: Chain, extensions: Chain[]): void {
    if (this.taken.has(chain)) return;
    this.taken.add(chain);
    if (chain.length === 2 && chain.anchor > 0) this.joins.push(chain);
    const at = this.options.indexOf(chain);
    if (at >= 0) this.options.splice(at, 1);
    for (const extension of extensions) this.open(extension);
  }

  /** After new joins, opens the steps to where their people meet, unless the same steps are open already. */
  openMeetings(stepsFrom: (joins: Chain[]) => Chain[]): void {
    if (this.joins.length <= this.joinsConsidered) return;
    this.joinsConsidered = this.joins.length;
    for (const step of stepsFrom(this.joins)) {
      if (this.meetings.some(({ key, anchor }) => key === step.key && anchor === step.anchor)) continue;
      this.meetings.push(step);
      this.open(step);
    }
  }

  private open(option: Chain): void {
    const { options, capacity } = this;
    if (options.length === capacity && !precedes(option, options[capacity - 1])) return;
    let at = Math.min(options.length, capacity - 1);
    for (; at > 0 && precedes(option, options[at - 1]); at--) options[at] = options[at - 1];
    options[at] = option;
  }
}

function precedes(one: Chain, other: Chain): boolean {
  return one.promise === other.promise ? compareChains(one, other) < 0 : one.promise > other.promise;
}

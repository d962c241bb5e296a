import { compareChains, type Chain } from '../terrain/chain';
import type { Place } from '../terrain/place';

/** The mark that agents leave on a fragment that they have read. */
export interface Visit {
  /** One bit for each of them. */
  readers: number;
  /** The promise of the strongest chain that has ended there. */
  bestPromise: number;
}

/** Where the trails have been, and the best steps not yet taken: starts, and links that branch off a trail. */
export class Frontier {
  /** Best first. */
  readonly options: Chain[] = [];
  readonly visits = new Map<Place, Visit>();
  private readonly taken = new Set<Chain>();

  constructor(
    starts: Chain[],
    private readonly capacity: number,
  ) {
    for (const start of starts) this.open(start);
  }

  mark({ place, promise }: Chain, agent: number): void {
    const { readers, bestPromise } = this.visits.get(place) ?? { readers: 0, bestPromise: promise };
    this.visits.set(place, { readers: readers | (1 << agent), bestPromise: Math.max(bestPromise, promise) });
  }

  /** Closes a step and opens those that lead on from it. */
  advance(chain: Chain, extensions: Chain[]): void {
    if (this.taken.has(chain)) return;
    this.taken.add(chain);
    const at = this.options.indexOf(chain);
    if (at >= 0) this.options.splice(at, 1);
    for (const extension of extensions) this.open(extension);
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

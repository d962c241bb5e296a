import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { WEIGHT_BITS } from '../sparse-rows';

const ALONE = -1;

/**
 * Sorts fragments into the groups that links join, in either direction. Deriving links is the cost, and most of
 * them join nothing new. So a sample finds the main group, and only what it leaves outside is looked at in full.
 */
export class ConnectedGroups {
  /** Union-find. A group's root holds its size, negated. */
  private readonly parents: Int32Array;
  private readonly isFollowed: Uint8Array;
  /** The root of a group that is the largest so far. */
  private leader = 0;

  private constructor(private readonly graph: CaseGraph) {
    this.parents = new Int32Array(graph.fragmentCount).fill(ALONE);
    this.isFollowed = new Uint8Array(graph.fragmentCount);
  }

  /** The fragments outside the largest group, in order. Of equal groups, the one that starts first counts. */
  static *strays(graph: CaseGraph): Steps<number[]> {
    const groups = new ConnectedGroups(graph);
    const all = groups.parents.map((_, fragment) => fragment);
    for (const fragment of all) if (groups.parents[fragment] === ALONE) yield groups.follow(fragment);
    for (const fragment of all) if (!groups.areJoined(fragment, groups.leader)) yield groups.follow(fragment);
    const main = groups.leader;
    for (const fragment of all) if (!groups.areJoined(fragment, main)) yield* groups.joinUp(fragment, main);
    const largest = groups.firstOfLargest();
    return Array.from(all.filter((fragment) => !groups.areJoined(fragment, largest)));
  }

  /** Follows a fragment's links, then those that may lead to it, until one joins it to `main`. */
  private *joinUp(fragment: number, main: number): Steps {
    yield this.follow(fragment);
    for (const holders of this.graph.finder.mayLinkTo(fragment)) {
      for (const cell of holders) {
        if (this.areJoined(fragment, main)) return;
        if (!this.isFollowed[cell >> WEIGHT_BITS]) yield this.follow(cell >> WEIGHT_BITS);
      }
    }
  }

  private follow(fragment: number): void {
    if (this.isFollowed[fragment]) return;
    this.isFollowed[fragment] = 1;
    const { parents } = this;
    for (const { to } of this.graph.deriveEdges(fragment)) {
      const [own, other] = [this.rootOf(fragment), this.rootOf(to)];
      if (own === other) continue;
      const [larger, smaller] = parents[own] <= parents[other] ? [own, other] : [other, own];
      parents[larger] += parents[smaller];
      parents[smaller] = larger;
      if (parents[larger] <= parents[this.rootOf(this.leader)]) this.leader = larger;
    }
  }

  private firstOfLargest(): number {
    const sizeOf = (fragment: number): number => -this.parents[this.rootOf(fragment)];
    return this.parents.reduce((best, _, fragment) => (sizeOf(fragment) > sizeOf(best) ? fragment : best), 0);
  }

  private areJoined(one: number, other: number): boolean {
    return this.rootOf(one) === this.rootOf(other);
  }

  private rootOf(fragment: number): number {
    while (this.parents[fragment] >= 0) fragment = this.parents[fragment];
    return fragment;
  }
}

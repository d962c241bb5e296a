import { ONE, times, type Edge } from '@trails/graph';
import type { Parameters } from '../manifest/parameters';
import type { Chain } from '../terrain/chain';

export interface Trail {
  /** The link, in the direction in which it was first walked. */
  from: number;
  edge: Edge;
  level: number;
  /** What the current tick has added, for the cap. */
  fresh: number;
  /** One bit for each agent that has added to it. */
  layers: number;
}

/** The trails of one run. A link has one trail, whichever way it is walked. */
export class Trails {
  /** In the order in which they were first laid. */
  readonly all: Trail[] = [];
  private readonly byLowerEnd = new Map<number, Trail[]>();

  constructor(private readonly parameters: Parameters) {}

  /** The trail on the chain's last link. */
  under({ previous, edge }: Chain): Trail | undefined {
    if (!previous || !edge) return undefined;
    const from = previous.place.fragment;
    return this.byLowerEnd
      .get(Math.min(from, edge.to))
      ?.find((trail) => trail.from + trail.edge.to === from + edge.to && trail.edge.type === edge.type);
  }

  /** Adds to every link of the chain, up to the cap for one tick and the cap for one trail. */
  deposit(chain: Chain, agent: number, amount: number): void {
    const { depositCap, trailCap } = this.parameters;
    for (let step = chain; step.previous; step = step.previous) {
      const trail = this.under(step) ?? this.lay(step.previous.place.fragment, step.edge!);
      const added = Math.min(amount, depositCap - trail.fresh, trailCap - trail.level);
      trail.level += added;
      trail.fresh += added;
      trail.layers |= 1 << agent;
    }
  }

  evaporate(): void {
    const { evaporation, trailFloor } = this.parameters;
    for (const trail of this.all) {
      trail.level = Math.max(trailFloor, times(trail.level, ONE - evaporation));
      trail.fresh = 0;
    }
  }

  private lay(from: number, edge: Edge): Trail {
    const trail = { from, edge, level: 0, fresh: 0, layers: 0 };
    const lowerEnd = Math.min(from, edge.to);
    if (!this.byLowerEnd.has(lowerEnd)) this.byLowerEnd.set(lowerEnd, []);
    this.byLowerEnd.get(lowerEnd)!.push(trail);
    this.all.push(trail);
    return trail;
  }
}

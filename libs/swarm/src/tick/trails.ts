import { NO_KEY, ONE, times, type Edge } from '@trails/graph';
import type { Parameters } from '../manifest/parameters';
import type { Chain } from '../terrain/chain';

export interface Mark {
  level: number;
  /** What the current tick has added, for the cap. */
  fresh: number;
  /** One bit for each agent that has added to it. */
  layers: number;
}

export interface Trail extends Mark {
  /** The link, in the direction in which it was first walked. */
  from: number;
  edge: Edge;
}

/** The trails of one run, on links and on names. A link has one trail, whichever way it is walked. */
export class Trails {
  /** In the order in which they were first laid. */
  readonly all: Trail[] = [];
  private readonly byLowerEnd = new Map<number, Trail[]>();
  /** By name, in the order in which they were first laid. */
  readonly names = new Map<number, Mark>();

  constructor(private readonly parameters: Parameters) {}

  /** The trail on the chain's last link. */
  under({ previous, edge }: Chain): Trail | undefined {
    if (!previous || !edge) return undefined;
    const from = previous.place.fragment;
    return this.byLowerEnd
      .get(Math.min(from, edge.to))
      ?.find((trail) => trail.from + trail.edge.to === from + edge.to && trail.edge.type === edge.type);
  }

  onNameOf({ key, fromToken }: Edge): Mark | undefined {
    return fromToken === NO_KEY ? undefined : this.names.get(key);
  }

  /** Adds to every link of the chain. */
  deposit(chain: Chain, agent: number, amount: number): void {
    for (let step = chain; step.previous; step = step.previous) {
      this.add(this.under(step) ?? this.lay(step.previous.place.fragment, step.edge!), agent, amount);
    }
  }

  depositOnName(name: number, agent: number, amount: number): void {
    if (!this.names.has(name)) this.names.set(name, { level: 0, fresh: 0, layers: 0 });
    this.add(this.names.get(name)!, agent, amount);
  }

  evaporate(): void {
    const { evaporation, trailFloor } = this.parameters;
    for (const trail of [...this.all, ...this.names.values()]) {
      trail.level = Math.max(trailFloor, times(trail.level, ONE - evaporation));
      trail.fresh = 0;
    }
  }

  /** Up to the cap for one tick, and the cap for one trail. */
  private add(trail: Mark, agent: number, amount: number): void {
    const { depositCap, trailCap } = this.parameters;
    const added = Math.min(amount, depositCap - trail.fresh, trailCap - trail.level);
    trail.level += added;
    trail.fresh += added;
    trail.layers |= 1 << agent;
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

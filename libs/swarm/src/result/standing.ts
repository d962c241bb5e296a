import type { Colony } from '../tick/colony';
import { pickCorridors } from './corridors';
import { rankFragments, type Ranked } from './ranking';
import { weighChains, type Weighed } from './weigh-chains';

/** What the ticks so far come to. */
export interface Standing {
  /** Every chain that was walked, strongest first. */
  chains: Weighed[];
  ranked: Ranked[];
  readonly corridors: Weighed[];
}

export function standingOf(colony: Colony): Standing {
  const chains = weighChains(colony);
  let corridors: Weighed[] | undefined;
  return {
    chains,
    ranked: rankFragments(colony, chains),
    // Picking them looks for copies, which a ranking does not need.
    get corridors() {
      return (corridors ??= pickCorridors(colony.terrain, chains));
    },
  };
}

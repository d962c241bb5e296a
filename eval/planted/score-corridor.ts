import type { PlantedTruth } from './planted-case';

export interface CorridorScore {
  /** The share of the corridor that lies on the hypothesis's own chain. */
  strictPrecision: number;
  /** The same, with the bridge and its approach counted as hits when the corridor crosses it. */
  precision: number;
  /** The share of the chain that the corridor holds. It keeps a short corridor from looking perfect. */
  chainRecall: number;
  crossesBridge: boolean;
}

/** The start is given, not found, so it counts neither way. */
export function scoreCorridor(corridor: string[], truth: PlantedTruth, hypothesis: number): CorridorScore {
  const steps = corridor.filter((id) => id !== truth.start);
  const chain = truth.chains[hypothesis];
  const crossesBridge = crosses(steps, truth);
  const crossing = crossesBridge ? [truth.bridge.approach, truth.bridge.fragment] : [];
  const countOn = (hits: string[]): number => steps.filter((id) => hits.includes(id)).length;
  return {
    strictPrecision: countOn(chain) / Math.max(1, steps.length),
    precision: countOn([...chain, ...crossing]) / Math.max(1, steps.length),
    chainRecall: countOn(chain) / chain.length,
    crossesBridge,
  };
}

/** Ending on the bridge is no crossing: the next step must be on the chain that it leads into. */
function crosses(steps: string[], { bridge, chains }: PlantedTruth): boolean {
  const position = steps.indexOf(bridge.fragment);
  return position >= 0 && chains[bridge.hypothesis].includes(steps[position + 1]);
}

import { mean } from 'simple-statistics';
import type { WalkName, WalkVariant } from '../methods/walks';
import { times } from '../random';
import { type Interval, pairedBootstrap, type PairedDifference, wilsonInterval } from '../scoring/statistics';
import type { Split } from '../sets/question-set';
import { generateCase } from './generate-case';
import type { PlantedCase } from './planted-case';
import { plantedDemo } from './planted-demo';
import { type PlantedRun, PlantedWalker } from './walk-planted';

const SEED_COUNT = 20;
const WALKS = ['swarm', 'trails-off', 'no-scent', 'single-agent'] as const;

export interface PlantedResult {
  cases: string;
  method: string;
  precision: number;
  strictPrecision: number;
  chainRecall: number;
  /** Over the runs of the hypothesis that the bridge leads into. */
  bridge: { crossed: number; runs: number; interval: Interval };
  visited: { mean: number; fewest: number };
  /** The swarm less this method, run by run, in the F1 of precision and chain recall. */
  swarmLead?: PairedDifference;
}

/** Three hypotheses on each of 20 seeds. Each seed of a generated family is also a new case. */
export function measurePlanted(variants: Record<WalkName, WalkVariant>, split: Split): PlantedResult[] {
  const families: Record<string, (seed: string) => PlantedCase> = {
    Demo: () => plantedDemo,
    'Generated, typed links': (seed) => generateCase(`${split}-${seed}`, { links: 'typed' }),
    'Generated, names only': (seed) => generateCase(`${split}-${seed}`, { links: 'names' }),
  };
  const seeds = times(SEED_COUNT, (index) => String(index + 1));
  return Object.entries(families).flatMap(([cases, caseFor]) => {
    const walkers = seeds.map((seed) => new PlantedWalker(caseFor(seed)));
    const runsByWalk = WALKS.map((name) =>
      walkers.map((walker, index) =>
        walker.planted.truth.chains.map((_, hypothesis) =>
          walker.run(hypothesis, seeds[index], variants[name]),
        ),
      ),
    );
    return runsByWalk.map((runs, index) => ({
      cases,
      method: variants[WALKS[index]].label,
      ...describe(
        runs.flat(),
        runs.map((ofSeed, seed) => ofSeed[walkers[seed].planted.truth.bridge.hypothesis]),
      ),
      swarmLead: index > 0 ? pairedBootstrap(runsByWalk[0].flat().map(f1), runs.flat().map(f1)) : undefined,
    }));
  });
}

function describe(runs: PlantedRun[], bridged: PlantedRun[]): Omit<PlantedResult, 'cases' | 'method'> {
  const crossed = bridged.filter(({ crossesBridge }) => crossesBridge).length;
  const visited = runs.map(({ visitedCount }) => visitedCount);
  return {
    precision: mean(runs.map((run) => run.precision)),
    strictPrecision: mean(runs.map((run) => run.strictPrecision)),
    chainRecall: mean(runs.map((run) => run.chainRecall)),
    bridge: {
      crossed,
      runs: bridged.length,
      interval: wilsonInterval(crossed / bridged.length, bridged.length),
    },
    visited: { mean: mean(visited), fewest: Math.min(...visited) },
  };
}

function f1({ precision, chainRecall }: PlantedRun): number {
  return chainRecall === 0 ? 0 : (2 * precision * chainRecall) / (precision + chainRecall);
}

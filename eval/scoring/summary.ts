import { extent, mean } from 'simple-statistics';
import { MEASURES, type MeasureName } from './measures';
import {
  bootstrapInterval,
  type Interval,
  mcNemar,
  pairedBootstrap,
  type PairedDifference,
  wilsonInterval,
} from './statistics';

/** One measure of one method: by seed, then by question. */
export type Scores = number[][];

export interface Summary {
  questionCount: number;
  mean: number;
  /** The lowest and highest mean of any seed. */
  seedRange: Interval;
  interval: Interval;
  /** The swarm less this method. McNemar's test takes the first seed of each. */
  swarmLead?: PairedDifference & { mcNemarP?: number };
}

/** The question is the unit of every test: five seeds of one question are not five observations. */
export function meanOverSeeds(scores: Scores): number[] {
  return scores[0].map((_, question) => mean(scores.map((bySeed) => bySeed[question])));
}

export function summarise(measure: MeasureName, scores: Scores, swarmScores?: Scores): Summary {
  const { binary } = MEASURES[measure];
  const values = meanOverSeeds(scores);
  return {
    questionCount: values.length,
    mean: mean(values),
    seedRange: extent(scores.map(mean)),
    interval: binary ? wilsonInterval(mean(values), values.length) : bootstrapInterval(values),
    swarmLead: swarmScores && {
      ...pairedBootstrap(meanOverSeeds(swarmScores), values),
      mcNemarP: binary ? mcNemar(swarmScores[0], scores[0]) : undefined,
    },
  };
}

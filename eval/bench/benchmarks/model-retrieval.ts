import { TRAILS_OFF_NOISE } from '@trails/swarm';
import type { Command } from 'commander';
import { mean } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { walkMethod, walkVariants } from '../../methods/walks';
import { JudgedWalks } from '../../models/judged-walks';
import { loadSample, type ModelOptions, withModelOptions } from '../../models/options';
import { times } from '../../random';
import { points, signedPoints, span, table } from '../../report/markdown';
import { scoreSet } from '../../score-set';
import { headlineMeasure, MEASURES } from '../../scoring/measures';
import { pairedBootstrap } from '../../scoring/statistics';
import { meanOverSeeds } from '../../scoring/summary';
import { questionsOf } from '../../sets/question-set';

export function define(command: Command): void {
  withModelOptions(command)
    .description("The swarm and its ablations under a model's scoring, beside keywords.")
    .option('--seeds <count>', 'seeds for each walk', wholeNumber(1, 100), 3)
    .action(measure);
}

async function measure(paths: string[], options: ModelOptions & { seeds: number }): Promise<void> {
  const { model, seeds } = options;
  const variants = walkVariants(TRAILS_OFF_NOISE);
  const judged = await JudgedWalks.open(options);
  const methods = {
    [`Swarm, ${model}`]: judged.method(variants.swarm),
    [`Trails off, ${model}`]: judged.method(variants['trails-off']),
    [`One agent, ${model}`]: judged.method(variants['single-agent']),
    'Swarm, keywords': walkMethod(variants.swarm),
  };
  for (const path of paths) {
    const set = await loadSample(path, options);
    const headline = headlineMeasure(questionsOf(set));
    const scores = await scoreSet(
      set,
      methods,
      times(seeds, (at) => String(at + 1)),
    );
    const byQuestion = Object.values(scores).map((each) => meanOverSeeds(each[headline]));
    const rows = Object.keys(scores).map((name, at) => {
      const { difference, interval } = pairedBootstrap(byQuestion[0], byQuestion[at]);
      return [
        name,
        points(mean(byQuestion[at])),
        at === 0 ? '' : `${signedPoints(difference)} (${span(interval, signedPoints)})`,
      ];
    });
    const header = [
      `${set.name}, ${byQuestion[0].length} questions`,
      MEASURES[headline].label,
      'Lead of the first row (95%)',
    ];
    console.log(`${table(header, rows)}\n`);
  }
}

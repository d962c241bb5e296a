import { DEFAULT_TICKS, ENGINE_VERSION, TRAILS_OFF_NOISE } from '@trails/swarm';
import { evaluateCases, type CaseResult } from './cases/evaluate-cases';
import { isCase } from './cases/labelled-case';
import { allMethods } from './methods/all-methods';
import { walkVariants } from './methods/walks';
import { measurePlanted, type PlantedResult } from './planted/measure-planted';
import { times } from './random';
import { scoreSet, type SetResult, summariseSet } from './score-set';
import { K } from './scoring/measures';
import { hasTitles, loadSet, type TitleStyle, withTitles } from './sets/load-set';
import { isMultiHop, type QuestionSet, type Split } from './sets/question-set';
import { measureTrailsWorth, type TrailsWorth } from './trails-worth';
import { type NoiseTuning, tuneTrailsOffNoise } from './tune-noise';

export interface EvaluationOptions {
  split: Split;
  titles: TitleStyle[];
  methods: string[];
  seeds: number;
  planted: boolean;
  model?: string;
}

export interface Evaluation {
  version: 1;
  settings: EvaluationOptions & { engineVersion: number; k: number; ticks: number; trailsOffNoise: number };
  methodLabels: Record<string, string>;
  /** Absent where no multi-hop train split was given; the noise is then the product's own. */
  tuning?: NoiseTuning;
  cases: CaseResult[];
  sets: SetResult[];
  trailsWorth?: TrailsWorth;
  planted: PlantedResult[];
}

export async function evaluate(
  paths: string[],
  options: EvaluationOptions,
  say: (progress: string) => void,
): Promise<Evaluation> {
  const load = (split: Split): Promise<QuestionSet[]> =>
    Promise.all(paths.filter((path) => !isCase(path)).map((path) => loadSet(path, split)));
  const sets = await load(options.split);
  const ablates = options.methods.includes('trails-off');
  const tuningSets = ablates && options.split === 'test' ? (await load('train')).filter(isMultiHop) : [];
  if (tuningSets.length > 0) say('Tuning the noise of trails off');
  const tuning = tuningSets.length > 0 ? await tuneTrailsOffNoise(tuningSets, sets) : undefined;
  const trailsOffNoise = tuning?.best ?? TRAILS_OFF_NOISE;

  const available = allMethods({ trailsOffNoise });
  const methods = Object.fromEntries(options.methods.map((name) => [name, available[name]]));
  const seeds = times(options.seeds, (index) => String(index + 1));
  const results: SetResult[] = [];
  for (const set of sets.flatMap((each) => titleVariants(each, options.titles))) {
    say(`Scoring ${set.name}`);
    results.push(summariseSet(set, await scoreSet(set, methods, seeds)));
  }

  const multiHop = ablates ? sets.filter(isMultiHop) : [];
  const variants = walkVariants(trailsOffNoise);
  say('Measuring the ablations');
  return {
    version: 1,
    settings: { ...options, engineVersion: ENGINE_VERSION, k: K, ticks: DEFAULT_TICKS, trailsOffNoise },
    methodLabels: Object.fromEntries(Object.entries(methods).map(([name, { label }]) => [name, label])),
    tuning,
    cases: await evaluateCases(paths.filter(isCase), options.split, options.model, say),
    sets: results,
    trailsWorth: multiHop.length > 0 ? await measureTrailsWorth(multiHop, variants, seeds) : undefined,
    planted: options.planted ? measurePlanted(variants, options.split) : [],
  };
}

function titleVariants(set: QuestionSet, styles: TitleStyle[]): QuestionSet[] {
  return hasTitles(set) ? styles.map((style) => withTitles(set, style)) : [set];
}

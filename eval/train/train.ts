import { FITTED_WEIGHTS, type Weights } from '@trails/swarm';
import { openScorer } from '../../apps/cli/src/models/open-scorer';
import { Progress } from '../../apps/cli/src/output/progress';
import { inTurn } from '../in-turn';
import { times } from '../random';
import { fitCalibration, type Aims } from './fit-calibration';
import { fitRanking, TIERS, type Fit } from './fit-ranking';
import type { Lesson } from './lessons';

const AIMS: Record<keyof typeof TIERS, Aims> = {
  keywords: { onPoint: 0.81, answeredAndRight: 0.82, declined: 0.52 },
  judged: { onPoint: 0.81, answeredAndRight: 0.86, declined: 0.75 },
};
/** A model takes seconds over a question, so it is shown only so many of each retrieval set. */
const JUDGED_OF_SET = 30;

export function unfitted(): Fit {
  const weights = { ...FITTED_WEIGHTS, features: {} };
  return { all: weights, without: () => weights };
}

export function trainKeywords(lessons: Lesson[], seed: string): Fit {
  const fit = fitRanking(lessons, unfitted(), TIERS.keywords, seed);
  return withCalibration(fit, { keywords: fitCalibration(lessons, fit, AIMS.keywords) });
}

export function trainJudged(judged: Lesson[], keywords: Fit, seed: string): Fit {
  const fit = fitRanking(judged, keywords, TIERS.judged, seed);
  return withCalibration(fit, { judged: fitCalibration(judged, fit, AIMS.judged) });
}

/** The cases' questions and an even sample of the others, with what the on-device models make of them. */
export async function judgeLessons(lessons: Lesson[]): Promise<Lesson[]> {
  const progress = new Progress();
  const scorer = await openScorer('local', {}, progress);
  const sample = [...new Set(lessons.map(({ set }) => set))].flatMap((set) => {
    const own = lessons.filter((lesson) => lesson.set === set && lesson.isOfModels);
    if (own[0]?.isOfCase) return own;
    const count = Math.min(own.length, JUDGED_OF_SET);
    return times(count, (at) => ({ ...own[Math.floor((at * own.length) / count)], weight: 1 }));
  });
  return inTurn(sample, async (lesson) => {
    progress.update('Judging questions', sample.indexOf(lesson), sample.length);
    return { ...lesson, judgements: (await scorer.score(lesson.graph, lesson.request)).manifest.judgements };
  });
}

function withCalibration({ all, without }: Fit, calibration: Partial<Weights>): Fit {
  const calibrated = new Map<Weights, Weights>();
  return {
    all: { ...all, ...calibration },
    without(lesson) {
      const weights = without(lesson);
      if (!calibrated.has(weights)) calibrated.set(weights, { ...weights, ...calibration });
      return calibrated.get(weights)!;
    },
  };
}

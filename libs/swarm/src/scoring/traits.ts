import { ONE, ratio, RECORD } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';
import { flag } from './start-features';
import type { Start } from './start-survey';

const LONG_QUESTION_KEYWORDS = 24;

/** What kind of question a run has, each from 0 to 1. A feature has a weight for each, and they add up. */
export const TRAITS = {
  any: () => ONE,
  /** It describes someone without naming them. */
  describing: ({ manifest }) => manifest.asking.describes,
  /** Some record is about a thing that it names, as in a register or an encyclopaedia. */
  aboutRecord: (_, starts) => Math.max(0, ...starts.map(({ about }) => about)),
  /** Its matches are entries that stand alone, and not parts of documents. */
  entries: ({ graph: { fragments } }, starts) =>
    ratio(starts.filter(({ place }) => fragments.shapes[place.fragment] === RECORD).length, starts.length),
  long: ({ question }) => Math.min(ONE, ratio(question.cues.length, LONG_QUESTION_KEYWORDS)),
  statement: ({ manifest }) => flag(manifest.asking.form === 'statement'),
  /** An analyst gave the start or the angles, and so wants a theory traced. */
  traced: ({ manifest }) => flag(manifest.start !== null || manifest.asking.hasAngles),
  judged: ({ guidance }) => flag(guidance.isJudged),
} satisfies Record<string, (terrain: Terrain, starts: Start[]) => number>;

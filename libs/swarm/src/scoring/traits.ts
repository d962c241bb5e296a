import { ONE, ratio, RECORD } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';
import { flag } from './start-features';
import type { Start } from './start-survey';

const LONG_QUESTION_KEYWORDS = 24;
const LONG_DOCUMENT_FRAGMENTS = 64;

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
  /** Its matches lie in long documents, among several. */
  inLongDocuments: (
    {
      graph: {
        fragments: { firsts, segmentOf, segments },
      },
    },
    starts,
  ) => {
    const isInLong = ({ place }: Start): boolean =>
      firsts[segmentOf[place.fragment] + 1] - firsts[segmentOf[place.fragment]] > LONG_DOCUMENT_FRAGMENTS;
    return segments.length > 1 ? ratio(starts.filter(isInLong).length, starts.length) : 0;
  },
  long: ({ question }) => Math.min(ONE, ratio(question.cues.length, LONG_QUESTION_KEYWORDS)),
  statement: ({ manifest }) => flag(manifest.asking.form === 'statement'),
  /** An analyst gave the start or the angles, and so wants a theory traced. */
  traced: ({ manifest }) => flag(manifest.start !== null || manifest.asking.hasAngles),
  judged: ({ guidance }) => flag(guidance.isJudged),
} satisfies Record<string, (terrain: Terrain, starts: Start[]) => number>;

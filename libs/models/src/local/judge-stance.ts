import type { Stance } from '@trails/contracts';
import { readableOf } from '../readable';
import type { Inquiry } from './inquiry';
import type { Entailment } from './local-models';

export interface StanceVerdict {
  fragment: number;
  stance: Stance;
  /** The model leans toward "contradicts", but not far enough to say so. */
  isDoubt: boolean;
  /** The words that it read. */
  premise: string;
}

const CANDIDATES = 24;
/** The least cosines with the statement and with its denial, and the most by which one may trail the nearest. */
const ON_SUBJECT = { statement: 0.3, denial: 0.35, margin: 0.25 };
/** Log-odds against neutral. The model calls nearly all real evidence neutral, so the lines are below even odds. */
const LINES = { contradicts: -2, supports: -3, doubt: -5.5 };
const MOST_CONTRARY = 8;
/** In choosing which contrary fragments to show, what a unit of cosine is worth in log-odds. */
const CLOSENESS_WORTH = 20;
/** The model was trained on single sentences, and loses its way in a long passage. */
const LONGEST_PREMISE = 350;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Nothing supports or contradicts an open question. */
export function isStatement(text: string): boolean {
  return !/\?\W*$|^\W*(who|whom|whose|what|which|when|where|why|how|did|does|is|are|was|were|can)\s/i.test(
    text,
  );
}

/**
 * Judges the fragments that are on the statement's subject. The model calls any two unrelated sentences a
 * contradiction, so the rest stay unjudged. What denies a statement is worded like its denial, so that is
 * what is searched for.
 */
export async function judgeStance(inquiry: Inquiry): Promise<StanceVerdict[]> {
  const { graph, models, question } = inquiry;
  const statement = await inquiry.embed(question);
  const denial = await inquiry.embed(`There is no evidence that ${question}`);
  const near = inquiry
    .nearest(denial, CANDIDATES)
    .map((fragment) => ({ fragment, closeness: inquiry.closeness(denial, fragment) }));
  const least = Math.max(ON_SUBJECT.denial, (near.at(0)?.closeness ?? 0) - ON_SUBJECT.margin);
  const candidates = near
    .filter(({ closeness }) => closeness >= least)
    // Any sentence with a "no" in it is somewhat near a denial.
    .filter(({ fragment }) => inquiry.closeness(statement, fragment) >= ON_SUBJECT.statement)
    .map((candidate) => {
      const { text, documentId } = readableOf(graph, candidate.fragment);
      return { ...candidate, documentId, premise: premiseOf(inquiry, text) };
    });
  const odds = await models.entail(
    candidates.map(({ premise, documentId }) => ({ texts: [premise, question], documentIds: [documentId] })),
  );
  const judged = candidates.map((candidate, at) => ({ ...candidate, ...odds[at] }));

  const force = ({ contradiction, closeness }: (typeof judged)[number]): number =>
    contradiction + CLOSENESS_WORTH * closeness;
  let room = MOST_CONTRARY;
  return judged
    .sort((left, right) => force(right) - force(left))
    .flatMap(({ fragment, premise, ...given }) => {
      const verdict = { fragment, premise, ...verdictOf(given) };
      const isContrary = verdict.stance === 'contradicts' || verdict.isDoubt;
      return isContrary && --room < 0 ? [] : [verdict];
    });
}

function verdictOf({ contradiction, entailment }: Entailment): Pick<StanceVerdict, 'stance' | 'isDoubt'> {
  if (entailment >= contradiction)
    return { stance: entailment > LINES.supports ? 'supports' : 'neutral', isDoubt: false };
  if (contradiction > LINES.contradicts) return { stance: 'contradicts', isDoubt: false };
  return { stance: 'neutral', isDoubt: contradiction > LINES.doubt };
}

/** All of a short passage; of a long one, the last of the sentences that hold most of the statement's words. */
function premiseOf(inquiry: Inquiry, text: string): string {
  if (text.length <= LONGEST_PREMISE) return text;
  let best = { sentence: '', worth: 0 };
  for (const { segment } of sentences.segment(text)) {
    const worth = [...inquiry.keywordsIn(segment).values()].reduce((sum, weight) => sum + weight, 0);
    if (worth >= best.worth) best = { sentence: segment.trim(), worth };
  }
  return best.sentence;
}

import type { Stance } from '@trails/contracts';
import { readableOf, type Readable } from '../readable';
import type { Inquiry } from './inquiry';
import { pairOf } from './local-models';

export interface StanceVerdict {
  fragment: number;
  stance: Stance;
  /** It may count against the statement, but the models do not agree enough to say "contradicts". */
  isDoubt: boolean;
  /** The words that were read. */
  premise: string;
}

interface Candidate extends Readable {
  fragment: number;
  /** The re-ranker's log-odds that it speaks to the statement. */
  bearing: number;
}

const POOL = { nearDenial: 12, scouted: 4 };
const CANDIDATES = 8;
/** The most by which a candidate's bearing may trail the best. */
const BEARING_MARGIN = 6;
/** In choosing candidates, what a unit of bearing is worth in cosine. */
const BEARING_WORTH = 0.01;
/** The least of each, in log-odds. A wrong "contradicts" misleads most, so it needs three findings to agree. */
const LINES = {
  judged: { bearing: -6 },
  supports: { bearing: 0, entailment: 1 },
  doubt: { contradiction: -2 },
  contradicts: { bearing: 2, contradiction: 2, reversed: -2 },
};
/** The model loses its way in a long passage, and its time grows with the length. */
const LONGEST_PREMISE = 450;

const ASKS = /\?\W*$|^\W*(who|whom|whose|what|which|when|where|why|how|did|does|is|are|was|were|can)\s/i;
const ORDERS = /^\W*(find|list|show|tell|explain|describe|identify|compare|summari[sz]e)\s/i;
const FEWEST_WORDS = 3;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Nothing supports or contradicts a question, a request or a bare name. */
export function isStatement(text: string): boolean {
  return !ASKS.test(text) && !ORDERS.test(text) && text.trim().split(/\s+/).length >= FEWEST_WORDS;
}

/** Judges the few fragments that bear most on the statement. The rest stay unjudged. */
export async function judgeStance(inquiry: Inquiry, scouted: number[]): Promise<StanceVerdict[]> {
  const candidates = await candidatesOf(inquiry, scouted);
  return Promise.all(candidates.map((candidate) => verdictOn(inquiry, candidate)));
}

/** What denies a statement is worded like its denial, so that is what is searched for. */
async function candidatesOf(inquiry: Inquiry, scouted: number[]): Promise<Candidate[]> {
  const { graph, models, question } = inquiry;
  const denial = await inquiry.embed(`There is no evidence that ${question}`);
  const fragments = new Set([...inquiry.nearest(denial, POOL.nearDenial), ...scouted.slice(0, POOL.scouted)]);
  const pool = Array.from(fragments, (fragment) => ({ fragment, ...readableOf(graph, fragment) }));
  const bearings = await models.rerank(pool.map((readable) => pairOf(question, readable)));
  const least = Math.max(LINES.judged.bearing, Math.max(...bearings) - BEARING_MARGIN);
  const merit = ({ fragment, bearing }: Candidate): number =>
    inquiry.closeness(denial, fragment) + BEARING_WORTH * bearing;
  return pool
    .map((readable, at) => ({ ...readable, bearing: bearings[at] }))
    .filter(({ bearing }) => bearing > least)
    .sort((left, right) => merit(right) - merit(left))
    .slice(0, CANDIDATES);
}

async function verdictOn(inquiry: Inquiry, candidate: Candidate): Promise<StanceVerdict> {
  const { models, question } = inquiry;
  const { fragment, text, documentId, bearing } = candidate;
  const premise = premiseOf(inquiry, text);
  const [{ contradiction, entailment }] = await models.entail([
    { texts: [premise, question], documentIds: [documentId] },
  ]);
  const verdict = (stance: Stance, isDoubt = false): StanceVerdict => ({
    fragment,
    premise,
    stance,
    isDoubt,
  });
  const { supports, contradicts, doubt } = LINES;
  if (bearing > supports.bearing && entailment > supports.entailment) return verdict('supports');
  if (bearing > contradicts.bearing && contradiction > contradicts.contradiction) {
    // A true contradiction holds both ways. A passage that is merely about something else seldom does.
    const [reversed] = await models.entail([pairOf(question, { text: premise, documentId })]);
    if (reversed.contradiction > contradicts.reversed) return verdict('contradicts');
  }
  return verdict('neutral', contradiction > Math.max(doubt.contradiction, entailment));
}

/** All of a short passage. Of a long one, the sentences that hold most of the statement's words, late ones first. */
function premiseOf(inquiry: Inquiry, text: string): string {
  if (text.length <= LONGEST_PREMISE) return text;
  let room = LONGEST_PREMISE;
  return Array.from(sentences.segment(text), ({ segment, index }) => {
    const worth = [...inquiry.keywordsIn(segment).values()].reduce((sum, weight) => sum + weight, 0);
    return { sentence: segment.trim(), index, worth };
  })
    .sort((left, right) => right.worth - left.worth || right.index - left.index)
    .filter(({ sentence }, rank) => (room -= sentence.length) >= 0 || rank === 0)
    .sort((left, right) => left.index - right.index)
    .map(({ sentence }) => sentence)
    .join(' ');
}

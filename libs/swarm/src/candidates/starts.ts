import { NOT_REVISED, WEIGHT_BITS } from '@trails/graph';
import { headingPhrase } from '../scoring/wording';
import type { Terrain } from '../terrain/terrain';

const DOCUMENTS_SEARCHED = 3;
const SUBJECTS_PER_NAME = 2;
const ORIGINALS_SOUGHT = 10;

/** Each source proposes fragments to start from. None of them scores, and their order counts for nothing. */
const SOURCES: ((terrain: Terrain) => number[])[] = [
  ({ matches }) => matches,
  betterRated,
  inBestDocuments,
  underHeadings,
  fittingDescription,
  aboutNames,
  envelopes,
  originals,
  latestWords,
  recommended,
];

/** In the order of the fragments' numbers. Empty when the question matches nothing. */
export function proposeStarts(terrain: Terrain): number[] {
  // The commons steers a search; it cannot make a question that matches nothing look answered.
  if (terrain.matches.length === 0 && !terrain.guidance.isJudged) return [];
  const proposed = new Set(SOURCES.flatMap((source) => source(terrain)));
  return [...proposed].filter((fragment) => terrain.allows(fragment)).sort((left, right) => left - right);
}

/** A doubted source that says much must not take every place. */
function betterRated(terrain: Terrain): number[] {
  const { matches, question, parameters } = terrain;
  const doubts = new Set(matches.map((match) => terrain.doubtAbout(match)).filter((doubt) => doubt > 0));
  return [...doubts].flatMap((doubt) =>
    question.search.space.scores.largest(
      parameters.starts,
      (fragment) => terrain.doubtAbout(fragment) < doubt,
    ),
  );
}

/** The best matches within the documents that the question's words point to, and those that its labels do. */
function inBestDocuments({ question, graph, parameters }: Terrain): number[] {
  const { documentScores, labelScores, scoresInDocument } = question.search.space;
  const { segmentOf } = graph.fragments;
  const limits = new Map<number, number>();
  for (const scores of [documentScores, labelScores]) {
    scores
      .largest(DOCUMENTS_SEARCHED)
      .forEach((document, rank) =>
        limits.set(document, Math.max(limits.get(document) ?? 0, Math.ceil(parameters.starts / (rank + 1)))),
      );
  }
  return [...limits].flatMap(([document, limit]) =>
    scoresInDocument.largest(limit, (fragment) => segmentOf[fragment] === document),
  );
}

/** A question may name the section to look in, and share no other word with what stands there. */
function underHeadings(terrain: Terrain): number[] {
  const { labelScores, scoresInDocument } = terrain.question.search.space;
  const { segmentOf } = terrain.graph.fragments;
  const { starts } = terrain.parameters;
  return labelScores.largest(2).flatMap((document) =>
    scoresInDocument
      .largest(starts * 10, (fragment) => segmentOf[fragment] === document)
      .map((fragment) => ({ fragment, worth: headingPhrase(terrain, fragment) }))
      .filter(({ worth }) => worth > 0)
      .sort((left, right) => right.worth - left.worth)
      .slice(0, starts >> 1)
      .map(({ fragment }) => fragment),
  );
}

/** The passage that says who is meant holds little of the rest of the question. */
function fittingDescription({ question, parameters }: Terrain): number[] {
  const describing = question.maskWhere(({ describes }) => describes);
  if (describing === 0) return [];
  const { scores, masks } = question.search.space;
  const fitOf = (fragment: number): number => question.worthOfMask(masks[fragment] & describing);
  return scores
    .largest(parameters.starts * 8, (fragment) => (masks[fragment] & describing) !== 0)
    .map((fragment) => ({ fragment, fit: fitOf(fragment) }))
    .sort((left, right) => right.fit - left.fit)
    .slice(0, parameters.starts >> 1)
    .map(({ fragment }) => fragment);
}

function aboutNames({ question, graph: { names } }: Terrain): number[] {
  return question.names.flatMap((name) => {
    const count = Math.min(SUBJECTS_PER_NAME, names.subjectCount(name));
    return Array.from(names.postings.holders(name).subarray(0, count), (cell) => cell >> WEIGHT_BITS);
  });
}

/** Who wrote to whom stands at the head of a message, and what they wrote further down. */
function envelopes({ manifest, matches, graph: { fragments } }: Terrain): number[] {
  return manifest.asking.asksEnvelope
    ? matches.map((match) => fragments.firsts[fragments.segmentOf[match]])
    : [];
}

function originals({ matches, graph }: Terrain): number[] {
  return matches.slice(0, ORIGINALS_SOUGHT).map((match) => graph.copies.originalOfProse(match));
}

function latestWords(terrain: Terrain): number[] {
  return terrain.matches.map((match) => terrain.revisionOf(match)).filter((later) => later !== NOT_REVISED);
}

/** What the commons or a model favours, although the question's words might not find it. */
function recommended({ guidance }: Terrain): number[] {
  return [...guidance.leadingBiases, ...guidance.relevance, ...guidance.described]
    .filter(([, value]) => value > 0)
    .map(([fragment]) => fragment);
}

import { isPiece, log2, ONE, PROSE, ratio, times } from '@trails/graph';
import type { Terrain } from '../terrain/terrain';
import type { Start } from './start-survey';
import {
  authorAsked,
  describedRun,
  headingAsked,
  headingPhrase,
  isEnvelope,
  maskAsTyped,
  offersWanted,
  pairedWorth,
  roleOf,
} from './wording';

export const flag = (holds: boolean): number => (holds ? ONE : 0);

/** What is measured of a chain's first fragment. Each is fixed-point, and mostly from 0 to 1. */
export const START_FEATURES = {
  // Its own words
  match: ({ place }) => place.match,
  agreedMatch: ({ terrain: { question }, place, agreement }) =>
    question.match(place.holds.map((hold, at) => times(hold, agreement[at]))),
  topicalMatch: ({ terrain: { question }, place }) =>
    question.match(place.holds.map((hold, at) => times(hold, question.topicality[at]))),
  stretch: ({ stretch }) => stretch.worth,
  plainShare: ({ terrain: { question }, place }) =>
    ratio(
      question.worthOfMask(question.maskOf(place.holds) & question.plainBits),
      question.worthOfMask(question.plainBits),
    ),
  pairs: ({ terrain, place }) => pairedWorth(terrain, place),
  sameForms: ({ terrain, place }) => terrain.question.worthOfMask(maskAsTyped(terrain, place)),
  sharedWording: ({ shared }) => shared,
  fitsDescription: ({ terrain, place }) => describedRun(terrain, place.holds).fit,
  wanted: ({ terrain, place, stretch }) => offersWanted(terrain, place, stretch),
  length: ({
    terrain: {
      graph: { corpus },
    },
    place: { fragment },
  }) => log2(1 + corpus.bodyEnd(fragment) - corpus.bodyStart(fragment)) >> 3,

  // Whom and what it is about
  names: ({ terrain, place }) => shareOfNames(terrain, place.fragment),
  about: ({ about }) => about,
  novelty: ({ novelty }) => novelty,
  namesHeading: ({ terrain, place, labelled }) => (headingPhrase(terrain, place.fragment) > 0 ? labelled : 0),
  headingAsked: ({ terrain, place }) => squared(headingAsked(terrain, place)),
  author: ({ terrain, place }) => authorAsked(terrain, place),

  // Its section and its document
  neighbours: ({ terrain, place }) => neighbourScore(terrain, place.fragment, 1),
  section: ({ terrain, place }) => neighbourScore(terrain, place.fragment, SECTION_REACH),
  heldNearby: ({ terrain, place }) => lackedBut(terrain, place.fragment, terrain.nearbyMask(place.fragment)),
  heldInHead: ({ terrain, place }) => lackedBut(terrain, place.fragment, terrain.headMask(place.fragment)),
  labelledDocument: ({ labelled }) => labelled,
  document: ({ document }) => document,
  inDocument: ({ inDocument }) => inDocument,
  inBestDocument: ({ document, inDocument }) => times(squared(document), inDocument),
  envelope: ({ terrain, place, bestOfDocument }) =>
    terrain.manifest.asking.asksEnvelope && isEnvelope(terrain, place.fragment) ? bestOfDocument : 0,
  firstAlike: ({ isFirstAlike, place }) => (isFirstAlike ? place.match : 0),

  // Other tellings
  copy: ({ terrain, place: { fragment } }) =>
    flag(terrain.graph.copies.originalOfProse(fragment) !== fragment),
  superseded: ({ terrain, place }) => flag(terrain.isSuperseded(place.fragment)),

  // A model's judgements
  modelRelevance: ({ terrain, place }) => terrain.guidance.relevance.get(place.fragment) ?? 0,
  modelDescription: ({ terrain, place }) => terrain.guidance.described.get(place.fragment) ?? 0,
  modelBridge: ({ terrain, place }) => terrain.guidance.bridges.get(place.fragment)?.grade ?? 0,
} satisfies Record<string, (start: Start) => number>;

const SECTION_REACH = 6;

export function squared(share: number): number {
  return times(share, share);
}

function shareOfNames(terrain: Terrain, fragment: number): number {
  const { postings } = terrain.graph.names;
  let [held, all] = [0, 0];
  for (const name of terrain.question.names) {
    const role = roleOf(terrain, name, fragment);
    all += postings.rarity(name);
    if (role !== 0 && !isPiece(role)) held += postings.rarity(name);
  }
  return ratio(held, all);
}

/** The mean match of the running text on both sides. A passage with none stands for its own neighbours. */
function neighbourScore(
  { question, graph: { fragments }, matches }: Terrain,
  fragment: number,
  reach: number,
): number {
  const { amounts } = question.search.space.scores;
  let [sum, count] = [0, 0];
  for (let near = fragment - reach; near <= fragment + reach; near++) {
    if (near !== fragment && !fragments.shareDocumentAs(PROSE, fragment, near)) continue;
    sum += amounts[near];
    count++;
  }
  return ratio(Math.floor(sum / count), amounts[matches[0]] ?? 0);
}

function lackedBut(terrain: Terrain, fragment: number, mask: number): number {
  const { question } = terrain;
  return mask === 0 ? 0 : question.worthOfMask(mask & ~question.maskOf(terrain.place(fragment).holds));
}

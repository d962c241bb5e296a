import {
  ADJACENT,
  fading,
  HEADING,
  isEverydayWord,
  isPiece,
  isSubject,
  MAX_WEIGHT,
  NO_KEY,
  ONE,
  positionOfName,
  ratio,
  ROLES,
  SHARED_TERM,
  times,
  wordOf,
  type Edge,
} from '@trails/graph';
import type { Chain } from '../terrain/chain';
import type { Place } from '../terrain/place';
import type { Terrain } from '../terrain/terrain';
import type { Fork } from './fork';
import { flag, squared } from './start-features';
import { maskBetween, roleOf } from './wording';

/** A candidate step, with what several of its features need. */
export interface Step {
  fork: Fork;
  terrain: Terrain;
  from: Chain;
  edge: Edge;
  place: Place;
  /** The share of what is open that the step holds. */
  closed: number;
  /** The keywords that it holds. */
  mask: number;
  /** The roles of the link's name at its two ends; 0 for a link of another kind. */
  leavingRole: number;
  enteringRole: number;
}

const NAME_FADE = 2500;
/** In words, before and after the start of a name. */
const BESIDE = { before: 4, after: 4 };
const AROUND = { before: 14, after: 16 };

/**
 * What is measured of a step. It is scored by what it adds to its chain, not by how well it matches alone:
 * the fragment that bridges two topics is by its nature a poor match for the question. Stopping scores 0.
 */
export const STEP_FEATURES = {
  // Whether to go on at all
  step: () => ONE,
  depth: ({ from }) => flag(from.length > 1),
  leftOpen: ({ fork }) => fork.openShare,
  descriptionFound: ({ fork }) => fork.fit,

  // What the step adds
  newGround: ({ terrain: { question }, from, place }) =>
    question.match(place.holds, (at) => from.holds[at] === 0),
  closesGap: ({ closed }) => closed,
  addsAnything: ({ closed }) => flag(closed > 0),
  askedAnew: ({ terrain: { question }, fork, mask }) =>
    fork.fit &&
    ratio(question.worthOfMask(mask & fork.asked & fork.open), question.worthOfMask(fork.asked & fork.open)),
  describedAgain: ({ terrain: { question }, fork, mask }) =>
    fork.fit && question.worthOfMask(mask & ~fork.asked),
  stepMatch: ({ place }) => place.match,
  stepSuperseded: ({ terrain, place }) => flag(terrain.isSuperseded(place.fragment)),
  nearMatch: ({ fork, place }) => fork.approaches.get(place.fragment) ?? 0,

  // The link
  link: ({ edge }) => squared(edge.strength),
  linkedGround: ({ edge, closed }) => times(edge.strength, closed),
  statedLink: ({ edge }) => (edge.key === NO_KEY && edge.type !== ADJACENT ? edge.strength : 0),
  nextPassage: ({ edge }) => flag(edge.type === ADJACENT),
  // Leaving by the name that led here only reaches what the previous step could.
  sameCause: ({ edge, from }) => flag(from.edge !== null && haveOneCause(edge, from.edge)),

  // The name that makes the link
  rareName: ({ terrain: { graph }, edge, leavingRole }) =>
    leavingRole && fading(graph.names.postings.frequency(edge.key), NAME_FADE),
  fullName: ({ terrain: { graph }, edge, leavingRole, enteringRole }) =>
    flag(
      leavingRole > 0 &&
        graph.names.dictionary.wordCount(edge.key) > 1 &&
        !isPiece(leavingRole) &&
        !isPiece(enteringRole),
    ),
  properName: ({ terrain, fork, edge, leavingRole }) =>
    fork.fit && leavingRole && properShare(terrain, edge.key),
  askedName: ({ terrain, edge }) => flag(isAsked(terrain, edge)),
  fromSubject: ({ leavingRole }) => flag(isSubject(leavingRole)),
  toAuthor: ({ enteringRole }) => flag(enteringRole === ROLES.source),
  toSubject: ({ enteringRole }) => (isSubject(enteringRole) ? ratio(enteringRole, MAX_WEIGHT) : 0),
  wordBeside: (step) => flag((leaving(step, BESIDE) & step.terrain.question.plainBits) !== 0),
  wordsAround: (step) =>
    ratio(
      step.terrain.question.worthOfMask(leaving(step, AROUND) & ~(step.fork.fit && step.fork.asked)),
      Math.max(ONE / 10, step.from.place.match),
    ),
  answerAround: entering,

  // A model's judgements
  modelStep: ({ terrain, from, place }) =>
    terrain.guidance.stepGrade(from.place.fragment, place.fragment) ?? 0,
  modelName: ({ terrain, from, edge, leavingRole }) =>
    leavingRole && terrain.guidance.meantGrade(from.place.fragment, edge.key),
  modelFound: ({ terrain, from }) => terrain.guidance.described.get(from.place.fragment) ?? 0,
  modelAnswered: ({ terrain, from }) => terrain.guidance.relevance.get(from.place.fragment) ?? 0,
} satisfies Record<string, (step: Step) => number>;

export function surveyStep(fork: Fork, edge: Edge): Step {
  const { terrain, from } = fork;
  const { question } = terrain;
  const place = terrain.place(edge.to);
  const mask = question.maskOf(place.holds);
  const isNamed = edge.fromToken !== NO_KEY;
  return {
    fork,
    terrain,
    from,
    edge,
    place,
    mask,
    closed: ratio(question.worthOfMask(mask & fork.open), question.worthOfMask(fork.open)),
    leavingRole: isNamed ? roleOf(terrain, edge.key, from.place.fragment) : 0,
    enteringRole: isNamed ? roleOf(terrain, edge.key, edge.to) : 0,
  };
}

/** The question's words near the name, in the fragment left: "directed" before it, say. */
function leaving({ terrain, from, edge: { fromToken } }: Step, { before, after }: typeof BESIDE): number {
  if (fromToken === NO_KEY) return 0;
  const start = Math.max(fromToken - before, terrain.graph.corpus.bodyStart(from.place.fragment));
  return maskBetween(terrain, from.place, start, fromToken + after);
}

/** What the open words near the name are worth, in the fragment entered. */
function entering({
  terrain: { graph, question },
  fork,
  edge,
  place: { fragment },
  mask: held,
  enteringRole,
}: Step): number {
  if ((held & fork.asked) === 0 || enteringRole === 0) return 0;
  const at = positionOfName(graph.names, edge.key, fragment);
  const start = Math.max(at - AROUND.before, graph.corpus.zoneStart(fragment, HEADING));
  const uses = question.search.occurrences(
    start,
    Math.min(at + AROUND.after, graph.corpus.bodyEnd(fragment)),
  );
  let mask = 0;
  for (let use = 1; use < uses.length; use += 2) mask |= question.keywords[uses[use]].bit;
  return question.worthOfMask(mask & fork.asked);
}

/** Whether the question already gives the word, or every word of the name, that makes a link. */
function isAsked({ question, graph: { names, corpus } }: Terrain, { key, fromToken, type }: Edge): boolean {
  const { places } = question.search.space;
  if (fromToken === NO_KEY) return type === SHARED_TERM && places[key] !== 0;
  if (question.names.includes(key)) return true;
  const start = names.dictionary.firstToken(key);
  for (let at = start + names.dictionary.wordCount(key) - 1; at >= start; at--) {
    const token = corpus.tokens[at];
    if (!corpus.isStopWord(token) && places[corpus.termOfWord[wordOf(token)]] === 0) return false;
  }
  return true;
}

/** Names, terms and dates are numbered apart, so equal keys alone are a coincidence. */
function haveOneCause(one: Edge, other: Edge): boolean {
  if (one.key === NO_KEY || one.key !== other.key) return false;
  return one.type === other.type || (one.fromToken !== NO_KEY && other.fromToken !== NO_KEY);
}

/** The share of a name's words that are not ordinary English: all of "Orla Quillon", and none of "Work Product". */
function properShare({ graph: { names, corpus } }: Terrain, name: number): number {
  const tokens = names.dictionary.tokensOf(name);
  return ratio(tokens.filter((token) => !isEverydayWord(corpus.words[wordOf(token)])).length, tokens.length);
}

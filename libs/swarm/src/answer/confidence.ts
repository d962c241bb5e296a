import { log2, NO_KEY, ONE, ratio, ROW, times } from '@trails/graph';
import type { Weighed } from '../result/weigh-chains';
import { gradeAtEnd, maskInContext, readingAtEnd } from '../scoring/corridor-features';
import { chanceOf } from '../scoring/odds';
import { flag } from '../scoring/start-features';
import type { Regression } from '../scoring/weights';
import { bestStretch, isEnvelope, offersWanted, pairedWorth } from '../scoring/wording';
import { stepsOf, type Chain } from '../terrain/chain';
import { isMatched } from '../terrain/question';
import type { Terrain } from '../terrain/terrain';

/** The first corridor of a run, among the rest. */
export interface Finding {
  terrain: Terrain;
  best: Weighed;
  corridors: Weighed[];
  /** Fixed-point: the share of the odds of all chains that end in what is cited, or in a copy of it. */
  citedShare: number;
  /** By keyword, whether the corridor or the text around it holds it. */
  isCovered: boolean[];
}

const EVEN = ONE / 2;

/** What tells a right result from a wrong one. Each is fixed-point, and mostly from 0 to 1. */
export const SIGNS = {
  always: () => ONE,
  share: ({ citedShare }) => citedShare,
  lead: ({ best, corridors }) =>
    Math.min(ONE, best.strength - (corridors.at(1)?.strength ?? best.strength - ONE)),
  held: ({ terrain: { question }, best }) => question.share((at) => best.chain.holds[at] > 0),
  heldInContext: ({ terrain: { question }, isCovered }) => question.share((at) => isCovered[at]),
  heldBits: ({ terrain: { question }, best }) =>
    log2(
      1 +
        Math.floor(
          times(
            question.bits,
            question.share((at) => best.chain.holds[at] > 0),
          ) / ONE,
        ),
    ) >> 3,
  heldTogether: ({ terrain, best }) => ratio(stretches(terrain, best), terrain.question.worthOfMask(-1)),
  heldInOrder: ({ terrain, best }) =>
    ratio(
      stepsOf(best.chain).reduce((sum, { place }) => sum + pairedWorth(terrain, place), 0),
      2 * terrain.question.worthOfMask(-1),
    ),
  plainWordsHeld: ({ terrain: { question }, best }) =>
    ratio(
      question.share((at) => !question.cues[at].named && best.chain.holds[at] > 0),
      question.share((at) => !question.cues[at].named),
    ),
  heaviestMissing: ({ terrain: { question }, isCovered }) =>
    Math.max(0, ...question.keywords.map(({ weight }, at) => (isCovered[at] ? 0 : weight))),
  nameMissing: ({ terrain: { question }, isCovered }) =>
    flag(question.cues.some(({ named }, at) => named && !isCovered[at])),
  unknownWords: ({ terrain: { question } }) => question.share((at) => !isMatched(question.keywords[at])),
  lacksWanted: ({ terrain, best: { chain } }) =>
    flag(terrain.manifest.asking.wants !== 'anything') -
    offersWanted(terrain, chain.place, bestStretch(terrain, chain.place, terrain.question.noHolds)),
  wantsFact: ({ terrain }) => flag(terrain.manifest.asking.wants !== 'anything'),
  open: ({ terrain }) => flag(terrain.manifest.asking.isOpen),
  joined: ({ best }) => flag(best.chain.length > 1),
  describing: ({ terrain }) => terrain.manifest.asking.describes,
  unjoined: ({ terrain, best }) => (best.chain.length > 1 ? 0 : terrain.manifest.asking.describes),
  form: ({ terrain, best }) => flag(isForm(terrain, best)),
  envelope: ({ terrain, best }) =>
    flag(terrain.manifest.asking.asksEnvelope && isEnvelope(terrain, best.chain.place.fragment)),
  list: ({ terrain }) => flag(terrain.manifest.asking.form === 'list'),
  statement: ({ terrain }) => flag(terrain.manifest.asking.form === 'statement'),
  modelRelevance: ({ terrain, best }) => gradeAtEnd(terrain, best.chain),
  modelBest: ({ terrain }) => Math.max(0, ...terrain.guidance.relevance.values()),
  modelAnswer: ({ terrain, best }) => (readingAtEnd(terrain, best.chain)?.grade ?? EVEN) - EVEN,
  modelFact: ({ terrain, best }) =>
    terrain.manifest.asking.isOpen || isForm(terrain, best)
      ? 0
      : (readingAtEnd(terrain, best.chain)?.grade ?? EVEN) - EVEN,
  modelFound: ({ terrain: { guidance } }) => Math.max(EVEN, ...guidance.described.values()) - EVEN,
  modelName: ({ terrain: { guidance }, best: { chain } }) =>
    chain.previous && chain.edge!.fromToken !== NO_KEY
      ? guidance.meantGrade(chain.previous.place.fragment, chain.edge!.key)
      : 0,
  modelBestAnswer: ({ terrain: { guidance, manifest } }) =>
    manifest.asking.isOpen ? 0 : (guidance.bestReading ?? EVEN) - EVEN,
  modelBestIfClosed: ({ terrain: { manifest, guidance } }) =>
    manifest.asking.isOpen || !guidance.isJudged ? 0 : Math.max(...guidance.relevance.values()) - EVEN,
  modelStance: ({
    terrain: { guidance },
    best: {
      chain: { place },
    },
  }) => flag((guidance.stances.get(place.fragment) ?? 'neutral') !== 'neutral'),
} satisfies Record<string, (finding: Finding) => number>;

export type Signs = Record<keyof typeof SIGNS, number>;

export function readSigns(finding: Finding): Signs {
  return Object.fromEntries(Object.entries(SIGNS).map(([name, read]) => [name, read(finding)])) as Signs;
}

export function coveredKeywords(terrain: Terrain, chains: Chain[]): boolean[] {
  const mask = chains.reduce((all, chain) => all | maskInContext(terrain, chain), 0);
  return terrain.question.keywords.map(
    ({ bit }, at) => (bit & mask) !== 0 || chains.some(({ holds }) => holds[at] > 0),
  );
}

/** Fixed-point. */
export function chanceBy(regression: Regression, signs: Signs): number {
  return chanceOf(
    Object.entries(signs).reduce((sum, [name, sign]) => sum + times(sign, regression[name] ?? 0), 0),
  );
}

function stretches(terrain: Terrain, { chain }: Weighed): number {
  return stepsOf(chain).reduce(
    (sum, { place, previous }) =>
      sum + bestStretch(terrain, place, previous?.holds ?? terrain.question.noHolds).worth,
    0,
  );
}

/** A row or a mail's header answers by its cells, which a reader of sentences makes little of. */
function isForm(terrain: Terrain, { chain: { place } }: Weighed): boolean {
  return (
    terrain.graph.fragments.shapes[place.fragment] === ROW ||
    (terrain.manifest.asking.asksEnvelope && isEnvelope(terrain, place.fragment))
  );
}

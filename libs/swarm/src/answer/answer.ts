import type { Answer } from '@trails/contracts';
import { ONE } from '@trails/graph';
import type { Standing } from '../result/standing';
import type { Weighed } from '../result/weigh-chains';
import type { Scorer } from '../scoring/promise';
import type { Calibration } from '../scoring/weights';
import type { Terrain } from '../terrain/terrain';
import { cite, citedFragments, corridorsOf, type Citations } from './citations';
import { chanceBy, coveredKeywords, readSigns, type Signs } from './confidence';
import { quoteOf } from './quotes';
import { taking, verdictOf } from './verdict';

/** What a run's corridors come to, before any of it is spelled out. */
export interface Conclusion {
  citations: Citations;
  corridors: Weighed[];
  signs: Signs;
  /** Fixed-point. */
  confidence: number;
  mayBeAbsent: boolean;
  status: Answer['status'];
  verdict: Answer['verdict'];
}

const NEAREST_SHOWN = 3;

/** Undefined where nothing matched. */
export function conclude(
  { terrain, starts }: Scorer,
  standing: Standing,
  calibration: Calibration,
): Conclusion | undefined {
  const { chains, corridors } = standing;
  if (corridors.length === 0) return undefined;
  const citations = cite(terrain, starts, standing, calibration.runnerUpFrom);
  const voiceOf = (fragment: number): number => terrain.graph.copies.originalOfProse(fragment);
  const [best] = corridors;
  const ends = new Set(
    citations.chains
      .flatMap((chain) => (chain.previous === best.chain ? [best.chain, chain] : [chain]))
      .map(({ place }) => voiceOf(place.fragment)),
  );
  const citedShare = chains.reduce(
    (sum, { chain, share }) => sum + (share > 0 && ends.has(voiceOf(chain.place.fragment)) ? share : 0),
    0,
  );
  // What is shown as the first corridor may go a step further than the best chain.
  const shownFirst = citations.chains.find(({ previous }) => previous === best.chain) ?? best.chain;
  const isCovered = coveredKeywords(terrain, [shownFirst]);
  const signs = readSigns({ terrain, best, corridors, citedShare, isCovered });
  const confidence = chanceBy(calibration.right, signs);
  const verdict = citations.form === 'statement' ? verdictOf(terrain) : null;
  const isSettled = verdict !== 'undecided' && verdict !== 'disputed';
  // Keywords have no ground to decline a passage that holds every one of them.
  const mayBeAbsent =
    terrain.guidance.isJudged ||
    shownFirst.holds.some((hold, at) => hold === 0 && !terrain.question.cues[at].isRequest);
  const isAbsent = mayBeAbsent && chanceBy(calibration.absent, signs) >= calibration.notFoundFrom;
  const status = isAbsent
    ? 'not-found'
    : isSettled && confidence >= calibration.answeredFrom
      ? 'answered'
      : 'leads';
  const shown = isAbsent ? corridors : corridorsOf(citations, standing);
  return { citations, corridors: shown, signs, confidence, mayBeAbsent, status, verdict };
}

/** With no conclusion, nothing matched. */
export function describeAnswer(terrain: Terrain, conclusion?: Conclusion): Answer {
  const corridors = conclusion?.corridors ?? [];
  const { question, graph, manifest, guidance } = terrain;
  const idsOf = (fragments: number[]): string[] => fragments.map((fragment) => graph.fragments.id(fragment));
  const status = conclusion?.status ?? 'not-found';
  const citations = status === 'not-found' ? undefined : conclusion?.citations;
  const isStatement = manifest.asking.form === 'statement';
  const isChecked = isStatement && guidance.stances.size > 0;
  const nearest = citations ? [] : corridors.slice(0, NEAREST_SHOWN).map(({ chain }) => chain.place.fragment);
  return {
    status,
    confidence: (conclusion?.confidence ?? 0) / ONE,
    form: citations?.form ?? manifest.asking.form,
    fragmentIds: citations ? idsOf(citedFragments(citations)) : [],
    quotes: citations?.chains.map((chain) => quoteOf(terrain, chain)) ?? [],
    missing: missingParts(
      terrain,
      citations
        ? coveredKeywords(terrain, citations.chains)
        : (corridors.at(0)?.chain.holds.map(Boolean) ?? []),
    ),
    nearest: idsOf([...new Set(nearest)]),
    earlier: idsOf(citations?.earlier ?? []),
    verdict: isStatement ? ((citations && conclusion?.verdict) ?? 'undecided') : null,
    sides: isChecked
      ? { for: idsOf(taking(terrain, 'supports')), against: idsOf(taking(terrain, 'contradicts')) }
      : null,
    spellings: Array.from(question.spellings, ([cue, { text }]) => ({ typed: cue.text, found: text })),
  };
}

/** The keywords that nothing covers. Those that were typed side by side make one part. */
function missingParts({ question, manifest }: Terrain, isCovered: boolean[]): string[] {
  const parts: string[] = [];
  question.cues.forEach(({ text, isAdded, isRequest }, at) => {
    if (isCovered[at] || isAdded || isRequest) return;
    const longer = `${parts.at(-1)} ${text}`;
    if (parts.length > 0 && manifest.question.includes(longer)) parts[parts.length - 1] = longer;
    else parts.push(text);
  });
  return parts;
}

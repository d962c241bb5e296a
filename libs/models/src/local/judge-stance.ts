import type { Stance } from '@trails/contracts';
import type { Chain } from '@trails/swarm';
import { bestOf, gradeOf, type Graded, type Inquiry } from './inquiry';

export interface StanceVerdict {
  chain: Chain;
  stance: Stance;
  /** Fixed-point: how much it counts for its side. */
  weight: number;
  /** The words that were read, and whether they are all of the fragment. */
  premise: string;
  isWhole: boolean;
}

const CANDIDATES = 5;
/** The model loses its way in a long passage, and its time grows with the length. */
const LONGEST_PREMISE = 500;
/**
 * In log-odds. The model is slow to find that loose wording entails, and quick to find that a passage on
 * something else contradicts.
 */
const LINES = { entailment: -2, contradiction: 1, bearing: -3, behindBest: 4, flatDenial: 5 };
/** What a passage's weight loses for each place that it stands behind the first. */
const PLACE_COST = 1.5;

/** Judges the few fragments that bear most on a statement. The rest stay unjudged. */
export async function judgeStance(inquiry: Inquiry, relevance: Graded[]): Promise<StanceVerdict[]> {
  const chains = bestOf(relevance, CANDIDATES);
  const premises = chains.map((chain) => inquiry.readable(chain, LONGEST_PREMISE));
  const findings = await inquiry.models.entail(
    premises.map(({ text, documentId }) => ({ texts: [text, inquiry.question], documentIds: [documentId] })),
  );
  const bearings = chains.map((chain) => relevance.find((each) => each.chain === chain)!.logOdds);
  const leastBearing = Math.max(LINES.bearing, Math.max(...bearings) - LINES.behindBest);
  return chains.map((chain, at) => {
    const { entailment, contradiction } = findings[at];
    const [byFor, byAgainst] = [entailment - LINES.entailment, contradiction - LINES.contradiction];
    // A denial is in other words than the statement, so it seems less relevant than a passage that agrees.
    const least = contradiction >= LINES.flatDenial ? LINES.bearing : leastBearing;
    const takesSide = bearings[at] >= least && Math.max(byFor, byAgainst) > 0;
    return {
      chain,
      stance: !takesSide ? 'neutral' : entailment > contradiction ? 'supports' : 'contradicts',
      weight: gradeOf(Math.max(byFor, byAgainst) - PLACE_COST * at),
      premise: premises[at].text,
      isWhole: inquiry.graph.fragments.passage(chain.place.fragment).text.length <= LONGEST_PREMISE,
    };
  });
}

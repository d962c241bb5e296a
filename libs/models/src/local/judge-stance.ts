import type { Stance } from '@trails/contracts';
import type { Chain } from '@trails/swarm';
import { bestOf, type Graded, type Inquiry } from './inquiry';

export interface StanceVerdict {
  chain: Chain;
  stance: Stance;
  /** The words that were read. */
  premise: string;
}

const CANDIDATES = 5;
/** The model loses its way in a long passage, and its time grows with the length. */
const LONGEST_PREMISE = 500;

/** Judges the few fragments that bear most on a statement. The rest stay unjudged. */
export async function judgeStance(inquiry: Inquiry, relevance: Graded[]): Promise<StanceVerdict[]> {
  const chains = bestOf(relevance, CANDIDATES);
  const premises = chains.map((chain) => inquiry.readable(chain, LONGEST_PREMISE));
  const findings = await inquiry.models.entail(
    premises.map(({ text, documentId }) => ({ texts: [text, inquiry.question], documentIds: [documentId] })),
  );
  return chains.map((chain, at) => {
    const { entailment, contradiction } = findings[at];
    const bearing = relevance.find((each) => each.chain === chain)!.logOdds;
    const stance = entailment > 0 ? 'supports' : contradiction > 0 && bearing > 0 ? 'contradicts' : 'neutral';
    return {
      chain,
      stance,
      premise: premises[at].text,
      ...(process.env.DEV && { entailment, contradiction, bearing }),
    };
  });
}

import { ratio } from '@trails/graph';
import { oddsBehind } from '../scoring/odds';
import { compareChains, type Chain } from '../terrain/chain';
import type { Colony } from '../tick/colony';

/** A chain that was walked, weighed as the whole of an answer. */
export interface Weighed {
  chain: Chain;
  /** In the order of `CORRIDOR_FEATURES`. */
  features: number[];
  /** Its promise, and its weighted features. */
  strength: number;
  /** Beside the strongest chain's 2^30. */
  odds: number;
  /** Fixed-point: its share of the odds of all. */
  share: number;
}

/** Every chain that was walked, strongest first. */
export function weighChains({ terrain, scorer, walked }: Colony): Weighed[] {
  const scale = scorer.scales.corridor;
  const weighed = Array.from(walked.keys(), (chain): Weighed => {
    const features = scale.measure({ terrain, chain });
    return { chain, features, strength: chain.promise + scale.sum(features), odds: 0, share: 0 };
  }).sort((left, right) => right.strength - left.strength || compareChains(left.chain, right.chain));
  let total = 0;
  for (const each of weighed) total += each.odds = oddsBehind(weighed[0].strength - each.strength);
  for (const each of weighed) each.share = ratio(each.odds, total);
  return weighed;
}

import type { DepositTarget } from '@trails/contracts';
import { compareText, ONE, times } from '@trails/graph';
import type { Counted } from './counted';
import type { FoldParameters, KindParameters, Scale } from './parameters';

/** Too small to change a walk, and so not worth a place in its manifest. */
const NEGLIGIBLE_BIAS = 50;

/** A contribution as one reader weighs it. */
export interface Source {
  contribution: Counted;
  likeness: number;
  freshness: number;
}

export interface Bias {
  target: DepositTarget;
  id: string;
  amount: number;
}

export interface Influence extends Source {
  /** Its part of the sum of all the biases' sizes. */
  amount: number;
}

export interface Blend {
  /** The largest first. */
  biases: Bias[];
  /** Every contribution that has a deposit under one of the biases. */
  influences: Influence[];
}

/** One faded deposit, as a vote on two scales. Negative votes are against. */
interface Vote {
  influence: Influence;
  related: number;
  same: number;
}

/** Turns deposits into at most `limit` biases. One person's sources of one kind must come together. */
export function blend(sources: Source[], parameters: FoldParameters, limit: number): Blend {
  const influences = sources.map(({ contribution, likeness, freshness }) => {
    return { contribution, likeness, freshness, amount: 0 };
  });
  const kept = votesByTarget(influences)
    .map(({ target, id, votes }) => {
      const amount = biasOf(votes, 'run', parameters) + biasOf(votes, 'mark', parameters);
      return { target, id, amount, votes };
    })
    .filter(({ amount }) => Math.abs(amount) >= NEGLIGIBLE_BIAS)
    .sort((left, right) => Math.abs(right.amount) - Math.abs(left.amount) || compareText(left.id, right.id))
    .slice(0, limit);
  for (const { amount, votes } of kept) credit(Math.abs(amount), votes, parameters);
  return {
    biases: kept.map(({ target, id, amount }) => ({ target, id, amount })),
    influences: influences.filter(({ amount }) => amount > 0),
  };
}

function votesByTarget(influences: Influence[]): { target: DepositTarget; id: string; votes: Vote[] }[] {
  const targets = new Map<string, { target: DepositTarget; id: string; votes: Vote[] }>();
  for (const influence of influences) {
    // The square lets near topics outvote many far ones. The eighth power is all but 0 short of a rewording.
    const squared = times(influence.likeness, influence.likeness);
    const fourth = times(squared, squared);
    const eighth = times(fourth, fourth);
    for (const { target, id, amount } of influence.contribution.deposits) {
      const faded = times(amount, influence.freshness);
      const vote = { influence, related: times(faded, squared), same: times(faded, eighth) };
      if (vote.related === 0) continue;
      const known = targets.get(id);
      if (known) known.votes.push(vote);
      else targets.set(id, { target, id, votes: [vote] });
    }
  }
  return [...targets.values()];
}

function biasOf(votes: Vote[], kind: Counted['kind'], parameters: FoldParameters): number {
  return onScale(votes, kind, 'related', parameters[kind]) + onScale(votes, kind, 'same', parameters[kind]);
}

function onScale(
  votes: Vote[],
  kind: Counted['kind'],
  scale: 'related' | 'same',
  parameters: KindParameters,
): number {
  let [inFavour, against, ownInFavour, ownAgainst, voter] = [0, 0, 0, 0, ''];
  for (const vote of votes) {
    const { contribution } = vote.influence;
    if (contribution.kind !== kind) continue;
    if (contribution.contributorId !== voter)
      [voter, ownInFavour, ownAgainst] = [contribution.contributorId, 0, 0];
    // The cap: all that one person has put on a target counts for no more than one full deposit.
    const forIt = Math.min(Math.max(0, vote[scale]), ONE - ownInFavour);
    const againstIt = Math.min(Math.max(0, -vote[scale]), ONE - ownAgainst);
    ownInFavour += forIt;
    ownAgainst += againstIt;
    inFavour += forIt;
    against += againstIt;
  }
  return weigh(inFavour, against, parameters[scale]);
}

/** Each further vote moves a bias by less than the last, but it does move it. */
function weigh(inFavour: number, against: number, { attraction, repulsion, doubt }: Scale): number {
  return Math.trunc((attraction * inFavour - repulsion * against) / (inFavour + against + doubt));
}

/** Shares a bias among the deposits under it, by the bias that each would give alone. */
function credit(size: number, votes: Vote[], parameters: FoldParameters): void {
  const alone = votes.map(
    (vote) => 1 + Math.abs(biasOf([vote], vote.influence.contribution.kind, parameters)),
  );
  const total = alone.reduce((sum, amount) => sum + amount, 0);
  votes.forEach(({ influence }, at) => (influence.amount += Math.ceil((size * alone[at]) / total)));
}

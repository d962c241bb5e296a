import type { DepositTarget } from '@trails/contracts';
import { times } from '@trails/graph';
import type { Counted } from './counted';

/** A contribution as one reader weighs it. */
export interface Source {
  contribution: Counted;
  likeness: number;
  freshness: number;
}

/** One faded deposit, as a vote on two scales. Negative votes are against. */
export interface Vote {
  source: Source;
  related: number;
  same: number;
}

/** All the votes on one fragment or link. */
export interface Ballot {
  target: DepositTarget;
  id: string;
  votes: Vote[];
}

export const voterOf = ({ source }: Vote): string => source.contribution.contributorId;

export const isFor = ({ related }: Vote): boolean => related > 0;

/** The votes on each target keep the order of their sources. */
export function ballotsOf(sources: Source[]): Ballot[] {
  const ballots = new Map<string, Ballot>();
  for (const source of sources) {
    // The square lets near topics outvote many far ones. The eighth power is all but 0 short of a rewording.
    const squared = times(source.likeness, source.likeness);
    const fourth = times(squared, squared);
    const eighth = times(fourth, fourth);
    for (const { target, id, amount } of source.contribution.deposits) {
      const faded = times(amount, source.freshness);
      const vote = { source, related: times(faded, squared), same: times(faded, eighth) };
      if (vote.related === 0) continue;
      const known = ballots.get(id);
      if (known) known.votes.push(vote);
      else ballots.set(id, { target, id, votes: [vote] });
    }
  }
  return [...ballots.values()];
}

/** A person's last word on a target: their mark under the nearest question, and of those the latest. */
export function lastWordOf(votes: Vote[], personId: string | undefined): Vote | undefined {
  let last: Vote | undefined;
  for (const vote of votes) {
    const { contribution, likeness } = vote.source;
    if (contribution.kind !== 'mark' || contribution.contributorId !== personId) continue;
    const lead = last
      ? likeness - last.source.likeness || contribution.sequence - last.source.contribution.sequence
      : 1;
    if (lead > 0) last = vote;
  }
  return last;
}

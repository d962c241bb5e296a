import type { DepositTarget } from '@trails/contracts';
import { compareText, ONE, ratio, times } from '@trails/graph';
import type { FoldParameters, Kind, KindParameters } from './parameters';
import type { Standing } from './standing';

/** A contribution as one reader weighs it. */
export interface Source extends Standing {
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

interface Pull {
  influence: Influence;
  /** Signed. */
  hint: number;
  sameTopic: number;
}

interface Votes {
  for: number;
  against: number;
}

/** Turns deposits into at most `limit` biases. Each contributor's sources must come together. */
export function blend(sources: Source[], parameters: FoldParameters, limit: number): Blend {
  const influences = sources.map((source) => ({ ...source, amount: 0 }));
  const targets = new Map<string, Bias & { pulls: Pull[] }>();
  for (const influence of influences) {
    const { likeness, freshness, contribution } = influence;
    for (const { target, id, amount } of contribution.deposits) {
      const faded = times(amount, freshness);
      const pull = {
        influence,
        hint: times(faded, times(likeness, likeness)),
        sameTopic: times(faded, sameness(likeness)),
      };
      if (!targets.has(id)) targets.set(id, { target, id, amount: 0, pulls: [] });
      if (pull.hint !== 0) targets.get(id)!.pulls.push(pull);
    }
  }
  for (const entry of targets.values()) {
    entry.amount = biasOf(entry.pulls, 'run', parameters.run) + biasOf(entry.pulls, 'mark', parameters.mark);
  }
  const kept = [...targets.values()]
    .filter(({ amount }) => amount !== 0)
    .sort((left, right) => Math.abs(right.amount) - Math.abs(left.amount) || compareText(left.id, right.id))
    .slice(0, limit);
  for (const { amount, pulls } of kept) credit(Math.abs(amount), pulls, parameters);
  return {
    biases: kept.map(({ target, id, amount }) => ({ target, id, amount })),
    influences: influences.filter(({ amount }) => amount > 0),
  };
}

/** Near 1 for a rewording, and next to nothing for a topic that is merely related. */
function sameness(likeness: number): number {
  const squared = times(likeness, likeness);
  const fourth = times(squared, squared);
  return times(fourth, fourth);
}

/** More votes always move a bias, by less each time, so it never settles on a constant. */
function biasOf(
  pulls: Pull[],
  kind: Kind,
  { attraction, repulsion, doubt, sameTopic }: KindParameters,
): number {
  const hints = countVotes(pulls, kind, 'hint');
  const same = countVotes(pulls, kind, 'sameTopic');
  return (
    Math.trunc((attraction * hints.for - repulsion * hints.against) / (hints.for + hints.against + doubt)) +
    Math.trunc((sameTopic * (same.for - same.against)) / (same.for + same.against + ONE))
  );
}

/** The cap: all that one person has deposited on a target counts for no more than one full deposit. */
function countVotes(pulls: Pull[], kind: Kind, measure: 'hint' | 'sameTopic'): Votes {
  const total = { for: 0, against: 0 };
  let own = { for: 0, against: 0 };
  let voter: string | undefined;
  for (const pull of pulls) {
    const { contribution } = pull.influence;
    if (contribution.kind !== kind) continue;
    if (contribution.contributorId !== voter)
      [voter, own] = [contribution.contributorId, { for: 0, against: 0 }];
    const side = pull[measure] > 0 ? 'for' : 'against';
    const counted = Math.min(Math.abs(pull[measure]), ONE - own[side]);
    own[side] += counted;
    total[side] += counted;
  }
  return total;
}

/** Shares a bias among the deposits under it, by the bias that each would give alone. */
function credit(size: number, pulls: Pull[], parameters: FoldParameters): void {
  const alone = pulls.map((pull) => {
    const { kind } = pull.influence.contribution;
    return Math.abs(biasOf([pull], kind, parameters[kind]));
  });
  const total = alone.reduce((sum, amount) => sum + amount, 0);
  pulls.forEach(
    ({ influence }, at) => (influence.amount += Math.max(1, times(size, ratio(alone[at], total)))),
  );
}

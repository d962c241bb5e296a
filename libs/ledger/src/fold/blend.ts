import type { DepositTarget } from '@trails/contracts';
import { ONE, times } from '@trails/graph';
import { LEADING_BIAS } from '@trails/swarm';
import type { Counted } from './counted';
import { type FoldParameters, type KindParameters, SAME_QUESTION, type Scale } from './parameters';
import { largestFirst, sharePlaces } from './places';
import { type Ballot, ballotsOf, isFor, lastWordOf, type Source, type Vote } from './votes';

export interface Bias {
  target: DepositTarget;
  id: string;
  amount: number;
  /** The reader's own mark on this very question decided it. */
  isOwn: boolean;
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

/**
 * Turns deposits into at most `limit` biases, and as many again that the reader's own marks decide. One person's
 * sources of one kind must come together.
 */
export function blend(
  sources: Source[],
  parameters: FoldParameters,
  limit: number,
  readerId?: string,
): Blend {
  const counted = ballotsOf(sources)
    .map((ballot) => count(ballot, parameters, readerId))
    .filter(({ amount }) => amount !== 0);
  const placed = [true, false]
    .flatMap((wanted) =>
      sharePlaces(
        counted.filter(({ isOwn }) => isOwn === wanted),
        limit,
      ),
    )
    .sort(largestFirst);
  const credits = new Map<Source, number>();
  for (const { amount, votes } of placed) credit(credits, Math.abs(amount), votes, parameters);
  return {
    biases: placed.map(({ target, id, amount, isOwn }) => ({ target, id, amount, isOwn })),
    influences: Array.from(credits, ([source, amount]) => ({ ...source, amount })),
  };
}

/**
 * The reader's own mark silences every vote against it, except that one made under a merely related question
 * yields to those made under a nearer one. Only the votes that counted are returned.
 */
function count(
  { target, id, votes: cast }: Ballot,
  parameters: FoldParameters,
  readerId?: string,
): Bias & Ballot {
  const own = lastWordOf(cast, readerId);
  const isOwn = own !== undefined && own.source.likeness >= SAME_QUESTION;
  const votes = own
    ? cast.filter(
        (vote) => isFor(vote) === isFor(own) || (!isOwn && vote.source.likeness > own.source.likeness),
      )
    : cast;
  const ownBias = isOwn ? times(own.same, parameters.ownMark) : 0;
  const marked = ownBias + biasOf(votes, 'mark', parameters);
  // Marks too faint to lead a walk are not worth a place in its manifest.
  const amount = (Math.abs(marked) < LEADING_BIAS ? 0 : marked) + biasOf(votes, 'run', parameters);
  return { target, id, amount, isOwn, votes };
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
    const { contribution } = vote.source;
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
function credit(credits: Map<Source, number>, size: number, votes: Vote[], parameters: FoldParameters): void {
  const alone = votes.map((vote) => 1 + Math.abs(biasOf([vote], vote.source.contribution.kind, parameters)));
  const total = alone.reduce((sum, amount) => sum + amount, 0);
  votes.forEach(({ source }, at) =>
    credits.set(source, (credits.get(source) ?? 0) + Math.ceil((size * alone[at]) / total)),
  );
}

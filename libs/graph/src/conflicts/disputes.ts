import { ONE } from '../fixed-point';
import { wordingOf, type Keyword } from '../text/wording';
import { isContent, type Claim } from './claims';
import {
  differIn,
  haveOnePeriod,
  haveOneSubject,
  sameness,
  shareAny,
  STORY_DAYS,
  tellOneStory,
  type Placed,
} from './same-thing';
import type { Sentence, Statements } from './sentences';

/** Fixed-point shares of the shorter text's weight, chosen by reading sampled pairs. */
const SAME_THING = 6000;
/** Between reports of different weeks, another number is most often a new reading of the same gauge. */
const SAME_COUNT_LATER = 9000;
const SLACK_WORDS = 4;

export interface Dispute {
  /** Fixed-point: how sure it is that both speak of one thing. */
  likeness: number;
  /** A denial has a claim on one side only. */
  own?: Claim;
  theirs?: Claim;
}

/** The likeliest disagreement between a sentence and another fragment. */
export function findDispute([one, own]: Placed, theirs: Statements): Dispute | undefined {
  const isOneStory = tellOneStory(own, theirs);
  const leastForCounts = Math.abs(own.day - theirs.day) > STORY_DAYS ? SAME_COUNT_LATER : SAME_THING;
  let best: Dispute | undefined;
  for (const other of theirs.sentences) {
    for (const dispute of disputesBetween(one, other, isOneStory)) {
      const kind = dispute.own?.keyword.figure?.kind;
      if (
        kind === 'number' &&
        (dispute.likeness < leastForCounts || !haveOnePeriod([one, own], [other, theirs]))
      )
        continue;
      // Another date with another count is another event.
      if (kind && kind !== 'number' && differIn('number', one, other)) continue;
      const isBetter = dispute.likeness > (best?.likeness ?? 0);
      if (isBetter && haveOneSubject([one, own], [other, theirs], isOneStory)) best = dispute;
    }
  }
  return best;
}

function disputesBetween(one: Sentence, other: Sentence, isOneStory: boolean): Dispute[] {
  const disputes: Dispute[] = [];
  const consider = (likeness: number, own?: Claim, theirs?: Claim): void => {
    if (likeness >= SAME_THING) disputes.push({ likeness, own, theirs });
  };
  for (const own of one.claims) {
    consider(denies(own, other), own);
    for (const theirs of other.claims) {
      if (own.keyword.figure && own.keyword.figure.kind === theirs.keyword.figure?.kind) {
        consider(figuresDiffer([own, one], [theirs, other], isOneStory), own, theirs);
      }
    }
  }
  for (const theirs of other.claims) consider(denies(theirs, one), undefined, theirs);
  return disputes;
}

function denies(denial: Claim, { wording, affirms }: Sentence): number {
  if (denial.keyword.kind !== 'negation' || !affirms) return 0;
  const { heads } = denial;
  if (heads.every(({ kind }) => kind === 'name')) return 0;
  const affirmed = heads.flatMap(({ key }) => wording.get(key) ?? []);
  // The words denied must stand together there too; scattered through a sentence, they say something else.
  if (heads.length < 2 || affirmed.length < heads.length || spread(affirmed) > spread(heads) + SLACK_WORDS)
    return 0;
  return sameness(wordingOf(denial.around), wordingOf([...wording.values()].filter(isContent)));
}

function spread(keywords: Keyword[]): number {
  const places = keywords.map(({ at }) => at);
  return Math.max(...places) - Math.min(...places);
}

type Stated = [claim: Claim, sentence: Sentence];

function figuresDiffer(left: Stated, right: Stated, isOneStory: boolean): number {
  if (corrects(left, right) || corrects(right, left)) return ONE;
  const [[one, sentence], [other, otherSentence]] = [left, right];
  // A sentence that gives both figures is counting two things.
  if (sentence.wording.has(other.keyword.key) || otherSentence.wording.has(one.keyword.key)) return 0;
  if (!shareAny(one.heads, other.heads)) return 0;
  const isCount = one.keyword.figure!.kind === 'number';
  if (isCount && one.heads[0].key !== other.heads[0].key && one.countsPeople === other.countsPeople) return 0;
  // A toll is reworded from one report to the next: "14 employees are missing", "ten people presumed missing".
  const isToll = isCount && isOneStory && shareAny(one.fates, other.fates);
  return Math.max(isToll ? SAME_THING : 0, sameness(wordingOf(one.around), wordingOf(other.around)));
}

function corrects([correction]: Stated, [claim, { wording }]: Stated): boolean {
  return (
    correction.replaces?.key === claim.keyword.key &&
    !wording.has(correction.keyword.key) &&
    shareAny(correction.heads, claim.around)
  );
}

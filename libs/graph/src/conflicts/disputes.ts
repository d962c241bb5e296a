import { ONE, ratio } from '../fixed-point';
import { wordingOf, type Keyword, type Wording } from '../text/wording';
import { isContent, type Claim } from './claims';
import type { Sentence, Statements } from './sentences';

/** Fixed-point shares of the shorter text's weight, chosen by reading sampled pairs. */
const SAME_THING = 6000;
const SAME_STORY = 1500;
const MIN_SHARED_WORDS = 3;
const STORY_DAYS = 3;
const OPENING_WORDS = 3;

export interface Dispute {
  /** Fixed-point: how sure it is that both speak of one thing. */
  likeness: number;
  /** A denial has a claim on one side only. */
  own?: Claim;
  theirs?: Claim;
}

/** The likeliest disagreement between two fragments. */
export function findDispute(own: Statements, theirs: Statements): Dispute | undefined {
  const tellOneStory =
    Math.abs(own.day - theirs.day) <= STORY_DAYS && sameness(own.wording, theirs.wording) >= SAME_STORY;
  let best: Dispute | undefined;
  for (const one of own.sentences) {
    for (const other of theirs.sentences) {
      for (const dispute of disputesBetween(one, other, tellOneStory)) {
        if (dispute.likeness < SAME_THING || dispute.likeness <= (best?.likeness ?? 0)) continue;
        if (haveOneSubject([one, own], [other, theirs], tellOneStory)) best = dispute;
      }
    }
  }
  return best;
}

function* disputesBetween(one: Sentence, other: Sentence, tellOneStory: boolean): Generator<Dispute> {
  for (const own of one.claims) {
    yield { own, likeness: denies(own, other) };
    for (const theirs of other.claims) {
      if (own.keyword.figure && own.keyword.figure.kind === theirs.keyword.figure?.kind) {
        yield { own, theirs, likeness: figuresDiffer([own, one], [theirs, other], tellOneStory) };
      }
    }
  }
  for (const theirs of other.claims) yield { theirs, likeness: denies(theirs, one) };
}

function denies(denial: Claim, { wording, affirms }: Sentence): number {
  if (denial.keyword.kind !== 'negation' || !affirms) return 0;
  if (!denial.heads.every(({ key }) => wording.has(key))) return 0;
  return sameness(wordingOf(denial.around), wordingOf([...wording.values()].filter(isContent)));
}

type Stated = [claim: Claim, sentence: Sentence];

function figuresDiffer(left: Stated, right: Stated, tellOneStory: boolean): number {
  if (corrects(left, right) || corrects(right, left)) return ONE;
  const [[one, sentence], [other, otherSentence]] = [left, right];
  // A sentence that gives both figures is counting two things.
  if (sentence.wording.has(other.keyword.key) || otherSentence.wording.has(one.keyword.key)) return 0;
  if (!shareAny(one.heads, other.heads)) return 0;
  const isCount = one.keyword.figure!.kind === 'number';
  if (isCount && one.heads[0].key !== other.heads[0].key && one.countsPeople === other.countsPeople) return 0;
  // A toll is reworded from one report to the next: "14 employees are missing", "ten people presumed missing".
  const isToll = isCount && tellOneStory && shareAny(one.fates, other.fates);
  return Math.max(isToll ? SAME_THING : 0, sameness(wordingOf(one.around), wordingOf(other.around)));
}

function corrects([correction]: Stated, [claim, { wording }]: Stated): boolean {
  return (
    correction.replaces === claim.keyword.key &&
    !wording.has(correction.keyword.key) &&
    shareAny(correction.heads, claim.around)
  );
}

type Placed = [sentence: Sentence, fragment: Statements];

/** "It was built in 1825" and "It was built in 1840" disagree only if they are about one house. */
function haveOneSubject([one, own]: Placed, [other, theirs]: Placed, tellOneStory: boolean): boolean {
  const namesIn = (keywords: Iterable<Keyword>): Keyword[] =>
    [...keywords].filter(({ kind }) => kind === 'name');
  const eachNamesAnother = (ownNames: Keyword[], theirNames: Keyword[]): boolean =>
    ownNames.some(({ key }) => own.wording.has(key) && !theirs.wording.has(key)) &&
    theirNames.some(({ key }) => theirs.wording.has(key) && !own.wording.has(key));
  const [ownNames, theirNames] = [namesIn(one.wording.values()), namesIn(other.wording.values())];
  if (eachNamesAnother(ownNames, theirNames)) return false;
  if (tellOneStory || (shareAny(ownNames, theirNames) && !one.refersBack && !other.refersBack)) return true;
  const openingNames = ({ wording }: Statements): Keyword[] =>
    namesIn(wording.values()).slice(0, OPENING_WORDS);
  return !eachNamesAnother(openingNames(own), openingNames(theirs));
}

function shareAny(one: Keyword[], other: Keyword[]): boolean {
  return one.some(({ key }) => other.some((keyword) => keyword.key === key));
}

function sameness(one: Wording, other: Wording): number {
  const weightOf = (keywords: Iterable<Keyword>): number =>
    [...keywords].reduce((sum, { weight }) => sum + weight, 0);
  const shared = [...one.values()].filter(({ key }) => other.has(key));
  if (shared.length < MIN_SHARED_WORDS) return 0;
  return ratio(weightOf(shared), Math.min(weightOf(one.values()), weightOf(other.values())));
}

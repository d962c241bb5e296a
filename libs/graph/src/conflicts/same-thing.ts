import { ratio } from '../fixed-point';
import type { FigureKind } from '../text/figures';
import type { Keyword, Wording } from '../text/wording';
import { OPENING_WORDS, type Sentence, type Statements } from './sentences';

export type Placed = [sentence: Sentence, fragment: Statements];

export const MIN_SHARED_WORDS = 3;
export const STORY_DAYS = 3;
/** A count given after this long is taken for a new one, unless both say when it was made. */
const PERIOD_DAYS = 180;
/** Fixed-point shares of the shorter text's weight. Any two long articles on one topic share a good deal. */
const SAME_STORY = { short: 1500, long: 5000 };
/** Past this, that a name is somewhere in a fragment says little about any one sentence. */
const SHORT_FRAGMENT_KEYWORDS = 120;
const PERIOD_KINDS: FigureKind[] = ['year', 'month', 'day', 'weekday', 'date'];

function isLong({ wording }: Statements): boolean {
  return wording.size > SHORT_FRAGMENT_KEYWORDS;
}

export function tellOneStory(own: Statements, theirs: Statements): boolean {
  const least = isLong(own) || isLong(theirs) ? SAME_STORY.long : SAME_STORY.short;
  return Math.abs(own.day - theirs.day) <= STORY_DAYS && sameness(own.wording, theirs.wording) >= least;
}

/** "630 deaths in 2022" and "130 deaths in 2030" are both right. */
export function haveOnePeriod([one, own]: Placed, [other, theirs]: Placed): boolean {
  if (PERIOD_KINDS.some((kind) => differIn(kind, one, other))) return false;
  const isMuchLater = Math.abs(own.day - theirs.day) > PERIOD_DAYS;
  return !isMuchLater || PERIOD_KINDS.some((kind) => shareAny(figuresOf(kind, one), figuresOf(kind, other)));
}

/** Each sentence has a figure of this kind that the other lacks. */
export function differIn(kind: FigureKind, one: Sentence, other: Sentence): boolean {
  const hasOwn = (own: Sentence, rest: Sentence): boolean =>
    figuresOf(kind, own).some(({ key }) => !rest.wording.has(key));
  return hasOwn(one, other) && hasOwn(other, one);
}

function figuresOf(kind: FigureKind, { wording }: Sentence): Keyword[] {
  return [...wording.values()].filter(({ figure }) => figure?.kind === kind);
}

/** "It was built in 1825" and "It was built in 1840" disagree only if they are about one house. */
export function haveOneSubject([one, own]: Placed, [other, theirs]: Placed, isOneStory: boolean): boolean {
  const namesIn = ({ wording }: Sentence | Statements): Keyword[] =>
    [...wording.values()].filter(({ kind }) => kind === 'name');
  const [ownScope, theirScope] = [isLong(own) ? one : own, isLong(theirs) ? other : theirs];
  const eachNamesAnother = (ownNames: Keyword[], theirNames: Keyword[]): boolean =>
    ownNames.some(({ key }) => own.wording.has(key) && !theirScope.wording.has(key)) &&
    theirNames.some(({ key }) => theirs.wording.has(key) && !ownScope.wording.has(key));
  const [ownNames, theirNames] = [namesIn(one), namesIn(other)];
  if (eachNamesAnother(ownNames, theirNames)) return false;
  if (isOneStory) return true;
  const nameOneSubject = shareAny(one.subjects, theirNames) && shareAny(other.subjects, ownNames);
  if (nameOneSubject && !one.refersBack && !other.refersBack) return true;
  if (isLong(own) || isLong(theirs) || (hasOwnTitle(own, theirs) && hasOwnTitle(theirs, own))) return false;
  return !eachNamesAnother(namesIn(own).slice(0, OPENING_WORDS), namesIn(theirs).slice(0, OPENING_WORDS));
}

function hasOwnTitle(own: Statements, theirs: Statements): boolean {
  return own.title.some((term) => !theirs.title.includes(term) && !theirs.wording.has(term));
}

export function shareAny(one: Keyword[], other: Keyword[]): boolean {
  return one.some(({ key }) => other.some((keyword) => keyword.key === key));
}

export function sameness(one: Wording, other: Wording): number {
  let [sharedCount, shared, own, theirs] = [0, 0, 0, 0];
  for (const { key, weight } of one.values()) {
    own += weight;
    if (!other.has(key)) continue;
    sharedCount++;
    shared += weight;
  }
  if (sharedCount < MIN_SHARED_WORDS) return 0;
  for (const { weight } of other.values()) theirs += weight;
  return ratio(shared, Math.min(own, theirs));
}

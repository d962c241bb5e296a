import { log2, ONE, ratio, times } from '../fixed-point';
import type { NameIndex } from '../names/index-names';
import { isSubject, ROLES, type Role } from '../names/roles';
import { MAX_WEIGHT } from '../sparse-rows';

/** A link's strength is a product of shares, each fixed-point. */
export const LINK_WEIGHTS = {
  /** By the name's role in the fragment that the link leaves, and in the one that it enters. */
  from: {
    heading: 8000,
    opening: 8000,
    early: 8000,
    aside: 8000,
    subjectSurname: 7500,
    mention: 10_000,
    surname: 5000,
    part: 6000,
    source: 0,
  },
  to: {
    heading: 10_000,
    opening: 9500,
    early: 8500,
    aside: 7000,
    subjectSurname: 6000,
    mention: 7000,
    surname: 3000,
    part: 4500,
    source: 0,
  },
  /** Rows of one table share values by design. */
  sameTable: 6000,
  oneWord: 9500,
  /** Lost with each doubling of: the fragments about a name, or that hold it; its place among the names; the far end's length. */
  subjectFade: 1200,
  hubFade: 600,
  mentionFade: 2500,
  lateFade: 200,
  lengthFade: 3000,
  /** What each further shared name or word adds. */
  corroboration: 3000,
  term: 4600,
  /** In a small case most words are infrequent by chance. They link only a fragment that no name does. */
  leastTermBesideNames: 2500,
  identifier: 7000,
  date: 4600,
  adjacent: 5000,
  /** A name in more fragments than this is a hub: it links only to the fragments about it. */
  hubFrequency: 40,
  rareTermFrequency: 4,
  caselessTermFrequency: 16,
  dateFrequency: 8,
  perFragment: 24,
};

const LOGS = Int32Array.from({ length: 1024 }, (_, count) => log2(Math.max(1, count)));

/** 1 for a count of one, and less by `fade` with each doubling, never reaching 0. */
export function fading(count: number, fade: number): number {
  return ratio(ONE, ONE + times(LOGS[Math.min(count, LOGS.length - 1)], fade));
}

function byRoleNumber(shares: Record<Role, number>): Int32Array {
  const table = new Int32Array(MAX_WEIGHT + 1);
  for (const [role, number] of Object.entries(ROLES)) table[number] = shares[role as Role];
  return table;
}

const FROM_SHARES = byRoleNumber(LINK_WEIGHTS.from);
const TO_SHARES = byRoleNumber(LINK_WEIGHTS.to);

/** What a name of one fragment gives a link, before the name's role at the far end is known. */
export interface NameReach {
  toSubject: number;
  toMention: number;
}

/** `place` counts the fragment's names that come before this one. */
export function nameReach(
  names: NameIndex,
  name: number,
  ownRole: number,
  place: number,
  frequency = names.postings.frequency(name),
): NameReach {
  const { lateFade, oneWord, mentionFade, subjectFade, hubFade } = LINK_WEIGHTS;
  const shape = names.dictionary.wordCount(name) === 1 ? oneWord : ONE;
  const own = times(times(FROM_SHARES[ownRole], fading(place + 1, lateFade)), shape);
  const fewSubjects = fading(names.subjectCount(name), subjectFade);
  return {
    toSubject: times(times(own, fewSubjects), fading(names.spread(name) - 1, hubFade)),
    toMention: times(own, fading(frequency - 1, mentionFade)),
  };
}

export function nameStrength({ toSubject, toMention }: NameReach, ownRole: number, role: number): number {
  const areKin = role === ROLES.subjectSurname && ownRole === role;
  return times(isSubject(role) || areKin ? toSubject : toMention, TO_SHARES[role]);
}

/** A word is fully rare when about one fragment in 2^8 has it. In a small case any word is infrequent. */
const RARE_TERM_BITS = 8;

export function termStrength(frequency: number, rarity: number, isIdentifier: boolean): number {
  const { identifier, term, mentionFade } = LINK_WEIGHTS;
  const base = isIdentifier ? identifier : times(term, Math.min(ONE, ratio(rarity, RARE_TERM_BITS * ONE)));
  return times(base, fading(frequency - 1, mentionFade));
}

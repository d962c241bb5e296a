import { compareText } from '../canonical-json';
import { ratio } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import type { NameIndex } from '../names/index-names';
import { ROLES } from '../names/roles';
import { cellsOf, MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';

/** A fragment that names several given people, and few others. */
export interface Meeting {
  fragment: number;
  /** Those of the given names that it has. */
  present: number[];
  /** Fixed-point, under 1. It grows with their number, and with their share of all who are named. */
  closeness: number;
}

/** It bounds the work for a name that is everywhere. */
const POSTINGS_PER_NAME = 800;
/** Two people by themselves, or three among six. */
const MIN_CLOSENESS = 5000;

/** The closest meeting of some names; of equals, the earliest. A mail to all staff brings nobody together. */
export function findMeeting(
  names: NameIndex,
  fragments: FragmentTable,
  people: number[],
  accepts: (fragment: number) => boolean,
): Meeting | undefined {
  const dateOf = ({ fragment }: Meeting): string => fragments.sortableDate(fragment);
  const meetings: Meeting[] = [];
  for (const [fragment, present] of whoIsWhere(names, withoutShortForms(names, people))) {
    const namedCount = present.length > 1 ? Math.max(present.length, countSubjectsIn(names, fragment)) : 0;
    if (namedCount === 0 || 2 * present.length < namedCount || !accepts(fragment)) continue;
    const pairs = present.length * (present.length - 1);
    const closeness = ratio(pairs, pairs + namedCount);
    if (closeness >= MIN_CLOSENESS) meetings.push({ fragment, present, closeness });
  }
  return meetings.sort(
    (left, right) =>
      right.closeness - left.closeness ||
      compareText(dateOf(left), dateOf(right)) ||
      left.fragment - right.fragment,
  )[0];
}

/** "Ines Harrow" does not meet "Ines Harrow Jr". */
function withoutShortForms({ dictionary }: NameIndex, people: number[]): number[] {
  return people.filter((name) => !people.some((other) => dictionary.isShortFormOf(name, other)));
}

function whoIsWhere({ postings }: NameIndex, people: number[]): Map<number, number[]> {
  const found = new Map<number, number[]>();
  for (const name of people) {
    for (const cell of postings.holders(name).subarray(0, POSTINGS_PER_NAME)) {
      if (isNamedInFull(cell))
        found.set(cell >> WEIGHT_BITS, [...(found.get(cell >> WEIGHT_BITS) ?? []), name]);
    }
  }
  return found;
}

/** The fragment's full names that some fragment is about. */
function countSubjectsIn(names: NameIndex, fragment: number): number {
  return cellsOf(names.postings.byFragment, fragment).filter((cell) => {
    const name = cell >> WEIGHT_BITS;
    return isNamedInFull(cell) && names.subjectCount(name) > 0 && names.dictionary.wordCount(name) > 1;
  }).length;
}

function isNamedInFull(cell: number): boolean {
  return (cell & MAX_WEIGHT) >= ROLES.mention && (cell & MAX_WEIGHT) !== ROLES.source;
}

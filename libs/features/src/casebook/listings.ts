import {
  aspectOf,
  type CasebookIndex,
  type CasebookQuery,
  type CaseMark,
  type Collected,
} from '@trails/contracts';
import { compareText } from '@trails/graph';
import type { EntryHead } from './entry.store';

/** A line of the casebook, before its texts are fetched. */
export interface Listing extends EntryHead {
  isSaved: boolean;
  /** The id of the act that first put it in the casebook, so that saving a marked fragment does not move it. */
  since: string;
  /** On its fragment, oldest first. */
  marks: CaseMark[];
}

export const isStance = ({ label }: CaseMark): boolean => aspectOf(label) === 'stance';

/** The saved entries, and each other fragment that is marked for or against. Newest first. */
export function gatherListings(saved: EntryHead[], marks: CaseMark[]): Listing[] {
  const marksOn = new Map<string, CaseMark[]>();
  for (const mark of marks.toSorted((left, right) => compareText(left.id, right.id))) {
    if (mark.target === 'fragment') marksOn.set(mark.targetId, [...(marksOn.get(mark.targetId) ?? []), mark]);
  }
  const listings = saved.map((head): Listing => {
    const own = marksOn.get(head.fragmentId) ?? [];
    const markId = head.isWhole ? own.find(isStance)?.id : undefined;
    return { ...head, isSaved: true, since: markId && markId < head.id ? markId : head.id, marks: own };
  });
  for (const { fragmentId } of saved) marksOn.delete(fragmentId);
  for (const [fragmentId, own] of marksOn) {
    const id = own.find(isStance)?.id;
    if (id)
      listings.push({
        id,
        since: id,
        fragmentId,
        tags: [],
        editorIds: [],
        isWhole: true,
        isSaved: false,
        marks: own,
      });
  }
  return listings.sort((left, right) => compareText(right.since, left.since));
}

export const peopleOf = ({ editorIds, marks }: Listing): string[] => [
  ...editorIds,
  ...marks.map(({ author }) => author.id),
];

export function matches(
  listing: Listing,
  { tag, personId, hypothesisId, fragmentId }: CasebookQuery,
): boolean {
  return (
    (!tag || listing.tags.some((each) => each.toLowerCase() === tag.toLowerCase())) &&
    (!personId || peopleOf(listing).includes(personId)) &&
    (!hypothesisId || listing.marks.some((mark) => mark.hypothesisId === hypothesisId)) &&
    (!fragmentId || listing.fragmentId === fragmentId)
  );
}

/** The most used first. */
export function countTags(listings: Listing[]): CasebookIndex['tags'] {
  const counts = new Map<string, number>();
  for (const tag of listings.flatMap(({ tags }) => tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return Array.from(counts, ([tag, count]) => ({ tag, count })).sort(
    (left, right) => right.count - left.count || compareText(left.tag, right.tag),
  );
}

export function collectByFragment(listings: Listing[]): CasebookIndex['byFragment'] {
  const collected = new Map<string, Collected>();
  for (const { id, fragmentId, tags, marks, isSaved, isWhole } of listings) {
    const stances = marks
      .filter(isStance)
      .map(({ hypothesisId, label, outdated }) => ({ hypothesisId, label, outdated }));
    const known = collected.get(fragmentId) ?? { entryId: null, tags: [], quoteCount: 0, stances };
    if (!isWhole) known.quoteCount += 1;
    else if (isSaved) Object.assign(known, { entryId: id, tags });
    collected.set(fragmentId, known);
  }
  return Object.fromEntries(collected);
}

import { PROSE } from '@trails/graph';
import { daysBetween } from '../times/calendar';
import type { FoundEvent, FoundEvents } from './found-events';

/** A reprint of a whole article comes out a little later. */
const REPRINT_DAYS = 7;

/** Each event is in one group, so that none is hidden behind another that is hidden too. */
const groups = new WeakMap<FoundEvent, FoundEvent[]>();

function isSameEvent({ written: one }: FoundEvent, { written: other }: FoundEvent): boolean {
  if (!one.told !== !other.told || one.when.partOfDay !== other.when.partOfDay) return false;
  if (one.when.date === other.when.date) return true;
  const isOwn = !one.told && one.when.date.length === 10 && other.when.date.length === 10;
  return isOwn && daysBetween(one.when.date, other.when.date) <= REPRINT_DAYS;
}

/** The same event in each copy of its passage. The original is first. */
function inCopies(found: FoundEvents, event: FoundEvent): FoundEvent[] {
  const { graph, messages } = found;
  const { fragment, written } = event;
  // Two messages or two records that say the same are still two events.
  const isEntry =
    !written.told && (messages.byFragment[fragment] || graph.fragments.shapes[fragment] !== PROSE);
  if (written.isRow || isEntry) return [event];
  const alikeIn = (at: number): FoundEvent[] => found.at(at).filter((other) => isSameEvent(event, other));
  const rank = alikeIn(fragment).indexOf(event);
  return graph.copies.voiceOf(fragment).flatMap((copy) => alikeIn(copy).at(rank) ?? []);
}

/** Enough to reach the copies of each outlet that cuts its paragraphs differently. */
const MOST_FOLLOWED = 30;

/** The tellings of one event, itself among them: in copies of its passage, and in the same sentence anywhere. */
export function tellingsOf(found: FoundEvents, event: FoundEvent): FoundEvent[] {
  const known = groups.get(event);
  if (known) return known;
  const reached = new Set([event]);
  let followed = 0;
  for (const member of reached) {
    if (followed++ === MOST_FOLLOWED) break;
    for (const other of [...inCopies(found, member), ...found.inSameWords(member)])
      if (!groups.has(other)) reached.add(other);
  }
  const [earliest] = [...reached].sort((left, right) => found.compareSources(left, right));
  const original = inCopies(found, earliest).find((each) => reached.has(each)) ?? earliest;
  const group = [
    original,
    ...[...reached].filter((each) => each !== original).sort((left, right) => left.fragment - right.fragment),
  ];
  for (const member of group) groups.set(member, group);
  return group;
}

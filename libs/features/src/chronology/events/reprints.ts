import { PROSE } from '@trails/graph';
import { daysBetween } from '../times/calendar';
import type { FoundEvent, FoundEvents } from './found-events';

/** A reprint comes out a little later, and its "yesterday" still means the original's. */
const REPRINT_DAYS = 7;

function isSameEvent({ written: one }: FoundEvent, { written: other }: FoundEvent): boolean {
  if (!one.told !== !other.told || one.when.partOfDay !== other.when.partOfDay) return false;
  if (one.when.date === other.when.date) return true;
  const isOwn = !one.told && one.when.date.length === 10 && other.when.date.length === 10;
  return isOwn && daysBetween(one.when.date, other.when.date) <= REPRINT_DAYS;
}

/** The tellings of one event in a passage and its copies, itself among them. The original is first. */
export function tellingsOf(found: FoundEvents, event: FoundEvent): FoundEvent[] {
  const { graph, messages } = found;
  const { fragment, written } = event;
  // Two messages or two records that say the same are still two events.
  const isEntry =
    written.isRow ||
    (!written.told && (messages.byFragment[fragment] || graph.fragments.shapes[fragment] !== PROSE));
  if (isEntry) return [event];
  const alikeIn = (at: number): FoundEvent[] => found.at(at).filter((other) => isSameEvent(event, other));
  const rank = alikeIn(fragment).indexOf(event);
  return graph.copies.voiceOf(fragment).flatMap((copy) => alikeIn(copy).at(rank) ?? []);
}

import type { When } from '@trails/contracts';
import type { Work } from '../../off-loop';
import type { StoredNote } from '../event-note.store';
import { type FoundEvent, type FoundEvents, place, type Placed } from './found-events';
import { tellingsOf } from './reprints';

/** An event that an analyst has added or said something of. */
export interface NotedEvent extends Placed {
  note: StoredNote;
  when: When;
  /** -1 where it cites nothing that the graph holds. */
  fragment: number;
  /** Absent for an added event, and where the passage no longer gives it. */
  event?: FoundEvent;
  /** The note holds for the event's reprints too. */
  tellings: FoundEvent[];
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ');

/** By its words, because a new reading moves offsets and may cut sentences differently. */
export function eventOfNote(
  found: FoundEvents,
  { fragmentId, found: sought }: StoredNote,
): FoundEvent | undefined {
  if (!fragmentId || !sought) return undefined;
  const alike = found
    .at(found.graph.indexOf(fragmentId))
    .map((event) => ({ event, ...found.wordsOf(event) }))
    .filter(({ words }) => squeezed(words) === squeezed(sought.words));
  const quote = squeezed(sought.quote);
  const best =
    alike.find((each) => squeezed(each.quote) === quote) ??
    alike.find((each) => squeezed(each.quote).includes(quote) || quote.includes(squeezed(each.quote)));
  return best?.event;
}

/** A note on a withdrawn document's event waits until the document is restored. */
export function* applyNotes(found: FoundEvents, notes: StoredNote[]): Work<NotedEvent[]> {
  const noted: NotedEvent[] = [];
  const documents = new Set(
    notes.length > 0 ? found.graph.fragments.segments.map(({ documentId }) => documentId) : [],
  );
  for (const note of notes) {
    if (note.found && !documents.has(note.fragmentId!.split('-')[0])) continue;
    const event = eventOfNote(found, note);
    const when = note.when ?? event?.written.when ?? note.found!.when;
    const fragment = note.fragmentId ? found.graph.indexOf(note.fragmentId) : -1;
    noted.push({
      ...place(when, found.offset),
      note,
      when,
      fragment,
      event,
      tellings: event ? tellingsOf(found, event) : [],
    });
    yield;
  }
  return noted;
}

import { Injectable } from '@nestjs/common';
import { type EventChange, type EventNote, type NewEvent, queryYear, type When } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { instantOf, offsetOf } from '@trails/graph';
import { type CaseScope, found, Refusal } from '../core';
import { findCurrentIds } from '../documents';
import { GraphStore } from '../graphs';
import { makeOnce } from '../idempotency';
import { CaseFeed } from '../live';
import { OffLoop } from '../off-loop';
import { eventsOf } from './case-events';
import {
  deleteEventNote,
  insertEventNotes,
  listEventNotes,
  type StoredNote,
  updateEventNote,
} from './event-note.store';
import type { FoundEvents } from './events/found-events';
import { eventOfNote } from './events/noted-events';
import { tellingsOf } from './events/reprints';

type EventScope = CaseScope & { eventId: string };

const UNTOUCHED = { when: null, text: null, isPinned: false, isDismissed: false };

function checkWhen({ date, until, partOfDay }: When): void {
  const query = queryYear(date) ?? queryYear(until);
  if (query) throw new Refusal(400, query);
  if (partOfDay && date.length !== 10)
    throw new Refusal(400, 'A part of the day goes with a day that has no time.');
  if (!until) return;
  const areTimes = date.length > 10 && until.length > 10;
  const offset = offsetOf(date) ?? offsetOf(until);
  if (areTimes ? instantOf(until, offset) < instantOf(date, offset) : until < date.slice(0, until.length))
    throw new Refusal(400, 'The event ends before it starts.');
}

async function currentFragmentId(tx: Transaction, caseId: string, id: string): Promise<string> {
  return found((await findCurrentIds(tx, caseId, [id])).get(id), 'fragment');
}

/** The note under this id, or the one on the event under it or on one of its reprints. */
function noteOn(events: FoundEvents, notes: StoredNote[], eventId: string): StoredNote | undefined {
  const event = events.find(eventId);
  if (!event) return notes.find(({ id }) => id === eventId);
  const tellings = [event, ...tellingsOf(events, event)];
  const byEvent = new Map(notes.map((note) => [eventOfNote(events, note), note]));
  return tellings.flatMap((each) => byEvent.get(each) ?? []).at(0);
}

/** What analysts say of events. Any analyst of the case may change what another has said. */
@Injectable()
export class EventNotesService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly feed: CaseFeed,
  ) {}

  async add(scope: CaseScope, { when, text, fragmentId: cited }: NewEvent): Promise<{ id: string }> {
    checkWhen(when);
    return this.database.inCase(scope, async (tx) => {
      const [id] = await makeOnce(tx, scope, async () => {
        const fragmentId = cited ? await currentFragmentId(tx, scope.caseId, cited) : null;
        const ids = await insertEventNotes(tx, scope, [
          { ...UNTOUCHED, fragmentId, found: null, when, text, isPinned: true },
        ]);
        await this.feed.append(tx, scope, 'chronology.added', ids[0]);
        return ids;
      });
      return { id };
    });
  }

  @OffLoop()
  async change(scope: EventScope, change: EventChange): Promise<void> {
    if (change.when) checkWhen(change.when);
    const events = await eventsOf(await this.graphs.current(scope), scope);
    await this.database.inCase(scope, async (tx) => {
      const stored = noteOn(events, await listEventNotes(tx, scope.caseId), scope.eventId);
      const note: EventNote = { ...(stored ?? (await this.begin(tx, scope, events))), ...change };
      if (!note.found && !(note.when && note.text))
        throw new Refusal(400, 'An added event needs a time and a description.');
      if (change.isPinned) note.isDismissed = false;
      else if (note.isDismissed) note.isPinned = false;
      const saysSomething = note.when ?? note.text ?? (note.isPinned || note.isDismissed);
      if (!stored && saysSomething) await insertEventNotes(tx, scope, [note]);
      else if (stored)
        await (saysSomething
          ? updateEventNote(tx, stored.id, note, scope.userId)
          : deleteEventNote(tx, stored.id));
      await this.feed.append(tx, scope, 'chronology.changed', scope.eventId);
    });
  }

  @OffLoop()
  async reset(scope: EventScope): Promise<void> {
    const events = await eventsOf(await this.graphs.current(scope), scope);
    await this.database.inCase(scope, async (tx) => {
      const note = noteOn(events, await listEventNotes(tx, scope.caseId), scope.eventId);
      await deleteEventNote(tx, found(note, 'change to an event').id);
      await this.feed.append(tx, scope, 'chronology.changed', scope.eventId);
    });
  }

  private async begin(
    tx: Transaction,
    { caseId, eventId }: EventScope,
    events: FoundEvents,
  ): Promise<EventNote> {
    const event = found(events.find(eventId), 'event');
    // Under the lock, so that nothing is stored of a passage that was erased meanwhile.
    const fragmentId = await currentFragmentId(tx, caseId, events.graph.fragments.id(event.fragment));
    return { ...UNTOUCHED, fragmentId, found: { when: event.written.when, ...events.wordsOf(event) } };
  }
}

import { type EventNote, MOST_EVENT_NOTES, type When } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { Refusal } from '../core';
import type { Moves } from '../documents';
import { type Erasure, redactQuotations } from '../redaction';

export type StoredNote = EventNote & Pick<Rows.EventNote, 'id' | 'editorId' | 'editedAt'>;

function toNote(row: Rows.EventNote): StoredNote {
  const { id, fragmentId, text, isPinned, isDismissed, editorId, editedAt } = row;
  const [found, when] = [row.found as EventNote['found'], row.happened as When | null];
  return { id, fragmentId, found, when, text, isPinned, isDismissed, editorId, editedAt };
}

function toColumns(note: EventNote, editorId: string): Omit<Prisma.EventNoteCreateManyInput, 'caseId'> {
  const { fragmentId, text, isPinned, isDismissed } = note;
  const [found, happened] = [note.found ?? Prisma.DbNull, note.when ?? Prisma.DbNull];
  return { fragmentId, found, happened, text, isPinned, isDismissed, editorId, editedAt: new Date() };
}

/** Oldest first. */
export async function listEventNotes({ db }: Transaction, caseId: string): Promise<StoredNote[]> {
  return (await db.eventNote.findMany({ where: { caseId }, orderBy: { id: 'asc' } })).map(toNote);
}

export async function insertEventNotes(
  { db }: Transaction,
  { caseId, userId }: { caseId: string; userId: string },
  notes: EventNote[],
): Promise<string[]> {
  if ((await db.eventNote.count({ where: { caseId } })) + notes.length > MOST_EVENT_NOTES)
    throw new Refusal(
      422,
      `A case holds at most ${MOST_EVENT_NOTES} added, pinned, corrected or dismissed events.`,
    );
  const data = notes.map((note) => ({ caseId, ...toColumns(note, userId) }));
  return (await db.eventNote.createManyAndReturn({ data, select: { id: true } })).map(({ id }) => id);
}

export async function updateEventNote(
  { db }: Transaction,
  id: string,
  note: EventNote,
  editorId: string,
): Promise<void> {
  await db.eventNote.update({ where: { id }, data: toColumns(note, editorId) });
}

export async function deleteEventNote({ db }: Transaction, id: string): Promise<void> {
  await db.eventNote.delete({ where: { id } });
}

export async function eraseEventNotes(tx: Transaction, erasure: Erasure): Promise<void> {
  for (const { id, fragmentId, text } of await listEventNotes(tx, erasure.caseId)) {
    const kept = text && redactQuotations(text, erasure);
    if (fragmentId && erasure.touches(fragmentId)) await deleteEventNote(tx, id);
    else if (kept !== text) await tx.db.eventNote.update({ where: { id }, data: { text: kept } });
  }
}

export async function moveEventNotes({ db }: Transaction, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await db.$executeRaw`
    UPDATE event_notes SET fragment_id = to_id FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    WHERE case_id = ${caseId}::uuid AND fragment_id = from_id`;
}

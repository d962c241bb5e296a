import { ERASED_TEXT, type CaseFileSections } from '@trails/contracts';
import { column, type Prisma, type Rows, type Transaction } from '@trails/database';
import { type CaseScope, found } from '../core';
import type { Moves } from '../documents';
import { type Erasure, quotes, redactQuotations } from '../redaction';

/** An entry without its long texts. */
export type EntryHead = Pick<Rows.CasebookEntry, 'id' | 'fragmentId' | 'tags' | 'editorIds'> & {
  isWhole: boolean;
};

export async function listEntryHeads({ db }: Transaction, caseId: string): Promise<EntryHead[]> {
  const select = { id: true, fragmentId: true, tags: true, editorIds: true };
  const whole = await db.casebookEntry.findMany({
    where: { caseId, quote: null },
    select,
    orderBy: { id: 'desc' },
  });
  const quoted = await db.casebookEntry.findMany({ where: { caseId, quote: { not: null } }, select });
  return [
    ...whole.map((row) => ({ ...row, isWhole: true })),
    ...quoted.map((row) => ({ ...row, isWhole: false })),
  ];
}

export function findEntries(
  { db }: Transaction,
  caseId: string,
  ids: string[],
): Promise<Rows.CasebookEntry[]> {
  return db.casebookEntry.findMany({ where: { caseId, id: { in: ids } } });
}

export async function getEntry(tx: Transaction, caseId: string, id: string): Promise<Rows.CasebookEntry> {
  return found((await findEntries(tx, caseId, [id])).at(0), 'casebook entry');
}

export function findEntryOf(
  { db }: Transaction,
  where: Pick<Rows.CasebookEntry, 'caseId' | 'fragmentId' | 'quote'>,
): Promise<Rows.CasebookEntry | null> {
  return db.casebookEntry.findFirst({ where, orderBy: { id: 'asc' } });
}

export function countEntries({ db }: Transaction, caseId: string): Promise<number> {
  return db.casebookEntry.count({ where: { caseId } });
}

export async function listTags(tx: Transaction, caseId: string): Promise<string[]> {
  const rows = await tx.rows({ tag: column.text })`
    SELECT DISTINCT unnest(tags) AS tag FROM casebook_entries WHERE case_id = ${caseId}::uuid`;
  return rows.map(({ tag }) => tag);
}

export function insertEntry(
  { db }: Transaction,
  data: Prisma.CasebookEntryCreateInput,
): Promise<Rows.CasebookEntry> {
  return db.casebookEntry.create({ data });
}

/** Oldest first, without who saved them. */
export async function listEntries(
  { db }: Transaction,
  caseId: string,
): Promise<CaseFileSections['casebook']> {
  const rows = await db.casebookEntry.findMany({ where: { caseId }, orderBy: { id: 'asc' } });
  return rows.map(({ fragmentId, quote, note, tags }) => ({
    fragmentId,
    quote: quote ?? undefined,
    note,
    tags,
  }));
}

export async function importEntries(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  entries: CaseFileSections['casebook'],
): Promise<void> {
  await db.casebookEntry.createMany({
    data: entries.map((entry) => ({ caseId, authorId: userId, editorIds: [userId], ...entry })),
  });
}

export async function updateEntry(
  { db }: Transaction,
  id: string,
  data: Partial<Pick<Rows.CasebookEntry, 'editorIds' | 'quote' | 'note' | 'tags'>>,
): Promise<void> {
  await db.casebookEntry.updateMany({ where: { id }, data });
}

export async function deleteEntry({ db }: Transaction, id: string): Promise<void> {
  await db.casebookEntry.delete({ where: { id } });
}

/** An entry on an erased fragment stays, empty, so that its loss shows. */
export async function eraseEntries(tx: Transaction, erasure: Erasure): Promise<void> {
  const rows = await tx.db.casebookEntry.findMany({ where: { caseId: erasure.caseId } });
  for (const { id, fragmentId, quote, note, tags } of rows) {
    if (erasure.touches(fragmentId)) {
      await updateEntry(tx, id, { quote: quote && ERASED_TEXT, note: note && ERASED_TEXT, tags: [] });
    } else if ([note, ...tags].some((text) => quotes(text, erasure))) {
      const kept = tags.filter((tag) => !quotes(tag, erasure));
      await updateEntry(tx, id, { note: redactQuotations(note, erasure), tags: kept });
    }
  }
}

export async function moveEntries({ db }: Transaction, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await db.$executeRaw`
    UPDATE casebook_entries SET fragment_id = to_id
    FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    WHERE case_id = ${caseId}::uuid AND fragment_id = from_id`;
}

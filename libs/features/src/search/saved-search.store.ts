import type { SaveSearch } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { type CaseScope, found } from '../core';
import type { Erasure } from '../redaction';
import { searchesLostWith } from './lost-searches';

export function listSavedSearches({ db }: Transaction, caseId: string): Promise<Rows.SavedSearch[]> {
  return db.savedSearch.findMany({ where: { caseId }, orderBy: { name: 'asc' } });
}

export function insertSavedSearch(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  search: SaveSearch,
): Promise<Rows.SavedSearch> {
  return db.savedSearch.create({ data: { caseId, authorId: userId, ...search } });
}

export async function deleteSavedSearch({ db }: Transaction, caseId: string, id: string): Promise<void> {
  found((await db.savedSearch.deleteMany({ where: { caseId, id } })).count || null, 'saved search');
}

/** A search with a piece cut out would find other things under its old name, so it goes whole. */
export async function eraseSavedSearches(tx: Transaction, erasure: Erasure): Promise<void> {
  const saved = await listSavedSearches(tx, erasure.caseId);
  const lost = await searchesLostWith(
    tx,
    erasure,
    saved.flatMap(({ q, name }) => [q, name]),
  );
  const ids = saved.filter(({ q, name }) => lost.has(q) || lost.has(name)).map(({ id }) => id);
  await tx.db.savedSearch.deleteMany({ where: { id: { in: ids } } });
}

import { Injectable } from '@nestjs/common';
import { hitOrderSchema, MOST_SAVED_SEARCHES, type SavedSearch, type SaveSearch } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { parseQuery } from '@trails/graph';
import { type CaseScope, Refusal } from '../core';
import { readPeople } from '../directory';
import { CaseFeed } from '../live';
import { deleteSavedSearch, insertSavedSearch, listSavedSearches } from './saved-search.store';

async function describe(tx: Transaction, rows: Rows.SavedSearch[]): Promise<SavedSearch[]> {
  const personOf = await readPeople(
    tx,
    rows.map(({ authorId }) => authorId),
  );
  return rows.map(({ id, name, q, sort, authorId, createdAt }) => {
    const author = personOf(authorId);
    return { id, name, q, sort: hitOrderSchema.parse(sort), author, createdAt: createdAt.toISOString() };
  });
}

/** Searches kept for the whole team. They keep no hits, so each finds what the case holds now. */
@Injectable()
export class SavedSearchesService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async list({ workspaceId, caseId }: CaseScope): Promise<SavedSearch[]> {
    return this.database.inWorkspace(workspaceId, async (tx) =>
      describe(tx, await listSavedSearches(tx, caseId)),
    );
  }

  async save(scope: CaseScope, search: SaveSearch): Promise<SavedSearch> {
    parseQuery(search.q);
    return this.database.inCase(scope, async (tx) => {
      const saved = await listSavedSearches(tx, scope.caseId);
      if (saved.some(({ name }) => name === search.name))
        throw new Refusal(409, 'A saved search has this name already. Choose another, or delete that one.');
      if (saved.length >= MOST_SAVED_SEARCHES)
        throw new Refusal(409, `A case keeps ${MOST_SAVED_SEARCHES} searches at most. Delete one first.`);
      const row = await insertSavedSearch(tx, scope, search);
      await this.feed.append(tx, scope, 'search.saved', row.id);
      return (await describe(tx, [row]))[0];
    });
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await deleteSavedSearch(tx, scope.caseId, id);
      await this.feed.append(tx, scope, 'search.deleted', id);
    });
  }
}

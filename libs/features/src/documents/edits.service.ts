import { Injectable } from '@nestjs/common';
import { type GraphEdit, type Page, type PageQuery, queryYear, type StoredEdit } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { prepareEdit } from '@trails/graph';
import { type CaseScope, notFound, Refusal, toPage } from '../core';
import { nextGraphVersion, readPeople } from '../directory';
import { CaseFeed } from '../live';
import { findDocument } from './document.store';
import { findCurrentIds } from './fragment.store';
import { type EditRow, insertEdit, pageOfEdits, removeEdit } from './graph-edit.store';
import { requireNoErasureSince } from './erasure-guard';
import { followEdit, fragmentsIn, readFollower } from './moves';

/** The analysts' corrections. Each makes a new graph version, so old runs keep the graph that they had. */
@Injectable()
export class EditsService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async add(scope: CaseScope, typed: GraphEdit): Promise<StoredEdit> {
    return this.database.inCase(scope, async (tx) => {
      await requireNoErasureSince(tx, scope);
      const addedIn = await nextGraphVersion(tx, scope.caseId);
      const edit = followEdit(typed, await readFollower(tx, scope.caseId, fragmentsIn(typed)));
      const prepared = prepareEdit(edit);
      checkMeaning(prepared);
      await checkTargets(tx, scope, edit);
      const row = await insertEdit(tx, {
        caseId: scope.caseId,
        addedIn,
        typed: edit,
        prepared,
        authorId: scope.userId,
      });
      await this.feed.append(tx, scope, 'documents.edited', String(addedIn));
      return (await describeEdits(tx, [row]))[0];
    });
  }

  async undo(scope: CaseScope & { editId: number }): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      const removedIn = await nextGraphVersion(tx, scope.caseId);
      if (!(await removeEdit(tx, scope.caseId, scope.editId, removedIn))) throw notFound('edit');
      await this.feed.append(tx, scope, 'documents.edit-undone', String(scope.editId));
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<StoredEdit>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfEdits(tx, caseId, query);
      return toPage(
        await describeEdits(tx, rows),
        query,
        (edit) => edit.id,
        (edit) => edit,
      );
    });
  }
}

/** Adds an edit with no checks, for one that was checked when it was first made. */
export async function appendEdit(
  tx: Transaction,
  caseId: string,
  authorId: string,
  typed: GraphEdit,
): Promise<void> {
  const addedIn = await nextGraphVersion(tx, caseId);
  await insertEdit(tx, { caseId, addedIn, typed, prepared: prepareEdit(typed), authorId });
}

async function describeEdits(tx: Transaction, rows: EditRow[]): Promise<StoredEdit[]> {
  const personOf = await readPeople(
    tx,
    rows.map((row) => row.authorId),
  );
  return rows.map((row) => ({
    id: row.addedIn,
    edit: row.typed as GraphEdit,
    authorName: personOf(row.authorId).name,
    createdAt: row.createdAt.toISOString(),
  }));
}

/** Refuses a prepared edit that could change nothing. */
function checkMeaning(edit: GraphEdit): void {
  if ('from' in edit && edit.from === edit.to)
    throw new Refusal(400, 'A link joins two different fragments.');
  if (edit.kind === 'merge-names' && new Set(edit.names.filter(Boolean)).size < 2) {
    throw new Refusal(400, 'Give at least two different names. Letter case and accents are ignored already.');
  }
  if (edit.kind !== 'describe-document') return;
  if ([edit.date, edit.source, edit.reliability].every((value) => value === undefined))
    throw new Refusal(400, 'Give a date, a source or a reliability.');
  const query = queryYear(edit.date);
  if (query) throw new Refusal(400, query);
}

async function checkTargets(tx: Transaction, scope: CaseScope, edit: GraphEdit): Promise<void> {
  if (edit.kind === 'describe-document') {
    const { status } = await findDocument(tx, { ...scope, documentId: edit.documentId });
    if (status === 'erased') throw new Refusal(409, 'This document is erased.');
  }
  const ids = new Set(fragmentsIn(edit));
  if ((await findCurrentIds(tx, scope.caseId, [...ids])).size < ids.size) throw notFound('fragment');
}

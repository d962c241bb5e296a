import { Injectable } from '@nestjs/common';
import type { GraphEdit, Page, PageQuery, StoredEdit } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { prepareEdit } from '@trails/graph';
import { CaseFeed } from '../platform/case-feed';
import { numberCursor, toPage } from '../platform/paging';
import { notFound, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { findDocument } from './document-rows';
import { nextGraphVersion } from './graph-versions';
import { followEdit, fragmentsIn, readFollower } from './rereading/moves';

/** The analysts' corrections. Each makes a new graph version, so old runs keep the graph that they had. */
@Injectable()
export class EditsService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async add(scope: CaseScope, typed: GraphEdit): Promise<StoredEdit> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const addedIn = await nextGraphVersion(tenant, scope.caseId);
      const edit = followEdit(typed, await readFollower(tenant, scope.caseId, fragmentsIn(typed)));
      const prepared = prepareEdit(edit);
      checkMeaning(prepared);
      await checkTargets(tenant, scope, edit);
      const row = await tenant.db.graphEdit.create({
        data: { caseId: scope.caseId, addedIn, typed: edit, prepared, authorId: scope.userId },
      });
      await this.feed.append(tenant, scope, 'documents.edited', String(addedIn));
      return (await describeEdits(tenant, [row]))[0];
    });
  }

  async undo(scope: CaseScope & { editId: number }): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const removedIn = await nextGraphVersion(tenant, scope.caseId);
      const { count } = await tenant.db.graphEdit.updateMany({
        where: { caseId: scope.caseId, addedIn: scope.editId, removedIn: null },
        data: { removedIn },
      });
      if (count === 0) throw notFound('edit');
      await this.feed.append(tenant, scope, 'documents.edit-undone', String(scope.editId));
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<StoredEdit>> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.graphEdit.findMany({
        where: { caseId, removedIn: null, addedIn: { lt: numberCursor(query) } },
        orderBy: { addedIn: 'desc' },
        take: query.limit + 1,
      });
      return toPage(
        await describeEdits(tenant, rows),
        query,
        (edit) => edit.id,
        (edit) => edit,
      );
    });
  }
}

async function describeEdits({ db }: Tenant, rows: Rows.GraphEdit[]): Promise<StoredEdit[]> {
  const authors = await db.user.findMany({
    where: { id: { in: rows.map((row) => row.authorId) } },
    select: { id: true, name: true },
  });
  return rows.map((row) => ({
    id: row.addedIn,
    edit: row.typed as GraphEdit,
    authorName: authors.find(({ id }) => id === row.authorId)?.name ?? '',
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
  if (edit.kind === 'describe-document' && (edit.date ?? edit.source ?? edit.reliability) === undefined) {
    throw new Refusal(400, 'Give a date, a source or a reliability.');
  }
}

async function checkTargets(tenant: Tenant, scope: CaseScope, edit: GraphEdit): Promise<void> {
  if (edit.kind === 'describe-document') {
    const { status } = await findDocument(tenant, { ...scope, documentId: edit.documentId });
    if (status === 'erased') throw new Refusal(409, 'This document is erased.');
  }
  const ids = new Set(fragmentsIn(edit));
  const known = await tenant.db.fragment.count({ where: { caseId: scope.caseId, id: { in: [...ids] } } });
  if (known < ids.size) throw notFound('fragment');
}

import { Injectable } from '@nestjs/common';
import type { CaseDocument, CitedFragment, Folder, FolderQuery, Page, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseScope, numberCursor, toPage } from '../core';
import { citeFragments } from './cite-fragments';
import { describeDocument, describeDocuments, type DocumentScope } from './describe-documents';
import { type DocumentQuery, findDocument, pageOfDocuments } from './document.store';
import { readFolders } from './folder.store';
import { readFragmentsBetween } from './fragment.store';

/** Shows a case's documents. */
@Injectable()
export class DocumentsService {
  constructor(private readonly database: Database) {}

  async read(scope: DocumentScope): Promise<CaseDocument> {
    return this.database.inWorkspace(scope.workspaceId, (tx) => describeDocument(tx, scope));
  }

  async list({ workspaceId, caseId }: CaseScope, query: DocumentQuery): Promise<Page<CaseDocument>> {
    const documents = await this.database.inWorkspace(workspaceId, async (tx) =>
      describeDocuments(tx, caseId, await pageOfDocuments(tx, caseId, query)),
    );
    return toPage(
      documents,
      query,
      ({ id }) => id,
      (document) => document,
    );
  }

  async listFolders({ workspaceId, caseId }: CaseScope, query: FolderQuery): Promise<Page<Folder>> {
    const offset = numberCursor(query) ?? 0;
    const folders = await this.database.inWorkspace(workspaceId, (tx) =>
      readFolders(tx, caseId, query, offset),
    );
    return toPage(
      folders,
      query,
      () => offset + query.limit,
      (folder) => folder,
    );
  }

  /** A document's fragments have the positions from 0 up, with no gap. */
  async listFragments(scope: DocumentScope, query: PageQuery): Promise<Page<CitedFragment>> {
    const { caseId, documentId } = scope;
    const first = (numberCursor(query) ?? -1) + 1;
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const { fragmentCount } = await findDocument(tx, scope);
      const rows =
        first < fragmentCount
          ? await readFragmentsBetween(tx, caseId, documentId, first, first + query.limit)
          : [];
      const page = toPage(
        rows,
        query,
        (row) => row.position,
        (row) => row.id,
      );
      return { ...page, items: await citeFragments(tx, caseId, page.items) };
    });
  }
}

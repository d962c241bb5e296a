import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { CaseDocument, Note, Page, PageQuery, SkippedFile } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { READER_VERSION } from '@trails/documents';
import { enforceStorageQuota } from '../access/storage-quota';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { makeOnce } from '../platform/idempotency';
import { Outbox } from '../platform/outbox';
import { toPage } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import {
  describeDocument,
  describeDocuments,
  type DocumentScope,
  findDocument,
  REREADABLE,
} from './document-rows';
import { Intake, PENDING_AGAIN, type UploadedFile } from './intake';
import { isFolderClutter, skippedAmong } from './skipped-files';

export type { UploadedFile };

interface DocumentQuery extends PageQuery {
  status?: string;
  outdated?: 'true';
  name?: string;
  parentId?: string;
}

@Injectable()
export class DocumentsService {
  constructor(
    private readonly database: Database,
    private readonly intake: Intake,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  async upload(
    scope: CaseScope,
    files: UploadedFile[],
  ): Promise<{ documents: CaseDocument[]; skipped: SkippedFile[] }> {
    const wanted = files.filter((file) => !isFolderClutter(file));
    const documents =
      wanted.length === 0
        ? []
        : await this.database.inWorkspace(scope.workspaceId, (tenant) => {
            this.audit.recordAct(tenant, scope, 'documents.uploaded');
            return this.add(tenant, scope, wanted);
          });
    return { documents, skipped: skippedAmong(files, documents) };
  }

  /** Stores the originals and asks a worker to read them. */
  async add(tenant: Tenant, scope: CaseScope, files: UploadedFile[]): Promise<CaseDocument[]> {
    const { caseId } = scope;
    await lockCase(tenant, caseId);
    const ids = await makeOnce(tenant, scope, async () => {
      const upload = await this.openUpload(tenant, scope);
      const stored = await this.intake.store(tenant, caseId, upload, files);
      await enforceStorageQuota(tenant);
      return stored;
    });
    const rows = await tenant.db.document.findMany({
      where: { caseId, id: { in: ids } },
      orderBy: { id: 'asc' },
    });
    return describeDocuments(tenant, caseId, rows);
  }

  /** A note is a small file like any other, so it is cited, withdrawn and erased in the same ways. */
  async addNote(scope: CaseScope, { title, text, date, source }: Note): Promise<CaseDocument> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const author = found(await tenant.db.user.findUnique({ where: { id: scope.userId } }), 'person');
      const record = {
        title,
        text,
        date: date ?? new Date().toISOString(),
        source: source ?? author.name,
        kind: 'note',
      };
      const name = `Notes/${title.replace(/[\p{Cc}\p{Surrogate}/]/gu, ' ')}.json`;
      const [note] = await this.add(tenant, scope, [{ name, bytes: Buffer.from(JSON.stringify(record)) }]);
      this.audit.recordAct(tenant, scope, 'note.added', note.id);
      return note;
    });
  }

  async retry(scope: DocumentScope): Promise<CaseDocument> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, scope.caseId);
      const { caseId, id, status } = await findDocument(tenant, scope);
      if (status !== 'failed')
        throw new Refusal(409, `This document is ${status}. Only a failed one is read again.`);
      const upload = await this.openUpload(tenant, scope);
      await tenant.db.document.updateMany({ where: { caseId, id }, data: { ...PENDING_AGAIN, ...upload } });
      return describeDocument(tenant, scope);
    });
  }

  async read(scope: DocumentScope): Promise<CaseDocument> {
    return this.database.inWorkspace(scope.workspaceId, (tenant) => describeDocument(tenant, scope));
  }

  async list({ workspaceId, caseId }: CaseScope, query: DocumentQuery): Promise<Page<CaseDocument>> {
    const { status = null, name = null, parentId = null, cursor = null } = query;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const listed = await tenant.db.$queryRaw<{ id: string }[]>`
        SELECT id FROM documents
        WHERE case_id = ${caseId}::uuid
          AND (${status}::text IS NULL OR status = ${status})
          AND (${!query.outdated} OR (status = ANY (${REREADABLE.status.in}::text[]) AND has_original
            AND reader_version < ${READER_VERSION}))
          AND (${parentId}::text IS NULL OR ${parentId} = ANY (parent_ids))
          AND (${name}::text IS NULL OR strpos(lower(array_to_string(names, E'\n')), lower(normalize(${name}))) > 0)
          AND (${cursor}::text IS NULL OR (names[1], id) >
            (SELECT names[1], id FROM documents WHERE case_id = ${caseId}::uuid AND id = ${cursor}))
        ORDER BY names[1], id LIMIT ${query.limit + 1}`;
      const places = new Map(listed.map(({ id }, place) => [id, place]));
      const rows = await tenant.db.document.findMany({ where: { caseId, id: { in: [...places.keys()] } } });
      rows.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
      return toPage(
        await describeDocuments(tenant, caseId, rows),
        query,
        ({ id }) => id,
        (document) => document,
      );
    });
  }

  /** Asks a worker to read the pending documents that are given its id. */
  async openUpload(
    tenant: Tenant,
    scope: CaseScope,
    eventType = 'documents.uploaded',
  ): Promise<{ uploadId: string; uploaderId: string }> {
    const uploadId = randomUUID();
    await this.outbox.add(tenant, 'upload.read', scope.caseId, uploadId);
    await this.feed.append(tenant, scope, eventType, uploadId);
    return { uploadId, uploaderId: scope.userId };
  }
}

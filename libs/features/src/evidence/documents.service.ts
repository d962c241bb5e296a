import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { CaseDocument, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { documentId } from '@trails/graph';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { Outbox } from '../platform/outbox';
import { toPage } from '../platform/paging';
import type { CaseScope } from '../platform/scope';
import { BlobStore } from './blob-store';

export interface UploadedFile {
  name: string;
  bytes: Uint8Array;
}

function toDocument(row: Rows.Document): CaseDocument {
  const { id, names, sizeBytes, failureCode, failureReason, fragmentCount } = row;
  const status = row.status as CaseDocument['status'];
  return {
    id,
    names,
    sizeBytes,
    status,
    failureCode,
    failureReason,
    fragmentCount,
    createdAt: row.createdAt.toISOString(),
  };
}

/** The same bytes under several names are one document. */
function groupByContent(files: UploadedFile[]): Map<string, { names: string[]; bytes: Uint8Array }> {
  const contents = new Map<string, { names: string[]; bytes: Uint8Array }>();
  for (const { name, bytes } of files) {
    const id = documentId(bytes);
    contents.set(id, { names: [...new Set([...(contents.get(id)?.names ?? []), name])], bytes });
  }
  return contents;
}

@Injectable()
export class DocumentsService {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async upload(scope: CaseScope, files: UploadedFile[]): Promise<CaseDocument[]> {
    return this.database.inWorkspace(scope.workspaceId, (tenant) => this.add(tenant, scope, files));
  }

  /** Stores the originals and asks a worker to read them. */
  async add(tenant: Tenant, scope: CaseScope, files: UploadedFile[]): Promise<CaseDocument[]> {
    const { caseId } = scope;
    const contents = groupByContent(files);
    const where = { caseId, id: { in: [...contents.keys()] } };
    const upload = { uploadId: randomUUID(), uploaderId: scope.userId };
    await lockCase(tenant, caseId);
    for (const known of await tenant.db.document.findMany({ where })) {
      const names = [...new Set([...known.names, ...(contents.get(known.id)?.names ?? [])])];
      // Sending a failed file again, perhaps under its proper name, is a way to retry it.
      const retry = known.status === 'failed' && {
        ...upload,
        status: 'pending',
        failureCode: null,
        failureReason: null,
      };
      if (retry || names.length > known.names.length) {
        await tenant.db.document.updateMany({ where: { caseId, id: known.id }, data: { names, ...retry } });
      }
      contents.delete(known.id);
    }
    await tenant.db.document.createMany({
      data: [...contents].map(([id, { names, bytes }]) => ({
        caseId,
        id,
        names,
        sizeBytes: bytes.length,
        ...upload,
      })),
    });
    await this.blobs.put(
      tenant,
      caseId,
      'original',
      [...contents].map(([id, { bytes }]) => [id, bytes]),
    );
    await this.outbox.add(tenant, 'upload.read', caseId, upload.uploadId);
    await this.feed.append(tenant, scope, 'documents.uploaded', upload.uploadId);
    return (await tenant.db.document.findMany({ where, orderBy: { id: 'asc' } })).map(toDocument);
  }

  async list(
    { workspaceId, caseId }: CaseScope,
    query: PageQuery & { status?: string },
  ): Promise<Page<CaseDocument>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.document.findMany({
        where: { caseId, status: query.status, id: { gt: query.cursor } },
        orderBy: { id: 'asc' },
        take: query.limit + 1,
      }),
    );
    return toPage(rows, query, (row) => row.id, toDocument);
  }
}

import { Injectable } from '@nestjs/common';
import type { Provenance } from '@trails/contracts';
import type { Rows, Tenant } from '@trails/database';
import { namesToReadBy, type SourceFile } from '@trails/documents';
import { documentId } from '@trails/graph';
import { BlobStore } from './blob-store';

export interface UploadedFile extends SourceFile {
  /** The archive or message that it came in. */
  parentId?: string;
  provenance?: Provenance;
}

/** Files inside an upload take its time, so that a run which waits for the upload waits for them too. */
export interface Upload {
  uploadId: string;
  uploaderId: string;
  createdAt?: Date;
}

export const PENDING_AGAIN = { status: 'pending', failureCode: null, failureReason: null, ocr: null };

const ROWS_PER_STATEMENT = 1000;

type Arrival = Pick<Rows.Document, 'names' | 'parentIds' | 'direct'>;

function arrivalOf(files: UploadedFile[], earlier?: Arrival): Arrival {
  const parentIds = files.flatMap(({ parentId }) => parentId ?? []);
  return {
    names: [...new Set([...(earlier?.names ?? []), ...files.map(({ name }) => name)])],
    parentIds: [...new Set([...(earlier?.parentIds ?? []), ...parentIds])],
    direct: Boolean(earlier?.direct) || parentIds.length < files.length,
  };
}

/** Stores files as pending documents. The same bytes under several names are one document. */
@Injectable()
export class Intake {
  constructor(private readonly blobs: BlobStore) {}

  /** Returns the documents' ids. The caller holds the case's lock. */
  async store(tenant: Tenant, caseId: string, upload: Upload, files: UploadedFile[]): Promise<string[]> {
    const byId = new Map<string, UploadedFile[]>();
    for (const file of files) {
      const id = documentId(file.bytes);
      if (!byId.get(id)?.push(file)) byId.set(id, [file]);
    }
    const groups = [...byId];
    for (let start = 0; start < groups.length; start += ROWS_PER_STATEMENT) {
      await this.storeBatch(tenant, caseId, upload, new Map(groups.slice(start, start + ROWS_PER_STATEMENT)));
    }
    return [...byId.keys()];
  }

  private async storeBatch(
    tenant: Tenant,
    caseId: string,
    upload: Upload,
    fresh: Map<string, UploadedFile[]>,
  ): Promise<void> {
    for (const known of await tenant.db.document.findMany({
      where: { caseId, id: { in: [...fresh.keys()] } },
    })) {
      await this.arriveAgain(tenant, known, upload, fresh.get(known.id) ?? []);
      fresh.delete(known.id);
    }
    const rows = [...fresh].map(([id, files]) => {
      const [{ bytes, nesting, provenance }] = files;
      return { id, size: bytes.length, provenance, depth: 0, ...nesting, ...arrivalOf(files) };
    });
    await tenant.sql`
      INSERT INTO documents (case_id, upload_id, uploader_id, created_at,
        id, size_bytes, provenance, depth, allowance_bytes, names, parent_ids, direct)
      SELECT ${caseId}::uuid, ${upload.uploadId}::uuid, ${upload.uploaderId}::uuid,
        coalesce(${upload.createdAt?.toISOString() ?? null}::timestamptz, now()), r.*
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r (id text, size integer, provenance json,
        depth integer, "allowanceBytes" float8, names text[], "parentIds" text[], direct boolean)`;
    await this.blobs.put(
      tenant,
      caseId,
      'original',
      Array.from(fresh, ([id, [{ bytes }]]) => [id, bytes]),
    );
  }

  private async arriveAgain(
    tenant: Tenant,
    known: Rows.Document,
    upload: Upload,
    files: UploadedFile[],
  ): Promise<void> {
    const { caseId, id } = known;
    const arrival = arrivalOf(files, known);
    if (known.status === 'erased') return dropOriginals(tenant, this.blobs, caseId, arrival.parentIds);
    // Sending a failed file again, perhaps under its proper name, is a way to retry it.
    const retry = known.status === 'failed' && files.some(({ parentId }) => !parentId);
    const unchanged = arrival.direct === known.direct && arrival.names.length === known.names.length;
    if (!retry && unchanged && arrival.parentIds.length === known.parentIds.length) return;
    const formatCount = (names: string[]): number => namesToReadBy(files[0].bytes, names).length;
    const rereads =
      ['ready', 'failed'].includes(known.status) && formatCount(arrival.names) > formatCount(known.names);
    const again = retry
      ? { ...PENDING_AGAIN, ...upload, depth: 0, allowanceBytes: null }
      : rereads && { ...PENDING_AGAIN, ...upload };
    await tenant.db.document.updateMany({ where: { caseId, id }, data: { ...arrival, ...again } });
  }
}

/** An erased attachment's bytes are inside its message's too, and that message's inside its archive's. */
export async function dropOriginals(
  tenant: Tenant,
  blobs: BlobStore,
  caseId: string,
  parentIds: string[],
): Promise<void> {
  for (let ids = [...new Set(parentIds)]; ids.length > 0;) {
    await blobs.remove(tenant, caseId, ids, 'original');
    const rows = await tenant.sql<Pick<Arrival, 'parentIds'>>`
      UPDATE documents SET has_original = false
      WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[]) AND has_original RETURNING parent_ids AS "parentIds"`;
    ids = [...new Set(rows.flatMap((row) => row.parentIds))];
  }
}

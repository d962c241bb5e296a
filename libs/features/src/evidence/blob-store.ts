import { Injectable } from '@nestjs/common';
import { Database, inline, type SqlTenant, type Tenant } from '@trails/database';
import { ObjectStore, requireStore } from '../files/object-store';
import { Config } from '../platform/config';
import { Outbox } from '../platform/outbox';
import type { CaseKey } from '../platform/scope';

const BLOB_KINDS = ['original', 'segment', 'boxes'] as const;
export type BlobKind = (typeof BLOB_KINDS)[number];

// Postgres and its driver hold a whole value, several times over, so large files are cut up.
const CHUNK_BYTES = 4 * 2 ** 20;
const ROWS_PER_STATEMENT = 1000;

interface Chunk {
  documentId: string;
  position: number;
  bytes: Uint8Array;
}

export function* chunksOf(blobs: Iterable<[string, Uint8Array]>): Generator<Chunk> {
  for (const [documentId, bytes] of blobs) {
    const count = Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES));
    for (let position = 0; position < count; position++) {
      const piece = bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES);
      yield { documentId, position, bytes: piece };
    }
  }
}

/** As two values and not four for each row: preparing a value costs more than storing a small file does. */
async function insertChunks(
  { sql }: SqlTenant,
  caseId: string,
  kind: BlobKind,
  chunks: Chunk[],
): Promise<void> {
  let end = 0;
  const places = chunks.map(({ documentId: id, position, bytes: { length } }) => {
    return { id, position, start: (end += length) - length + 1, length };
  });
  await sql`
    INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
    SELECT ${caseId}::uuid, ${kind}, id, position, substr(${Buffer.concat(chunks.map(({ bytes }) => bytes))}::bytea, start, length)
    FROM json_to_recordset(${JSON.stringify(places)}::json) AS place (id text, position integer, start integer, length integer)
    ON CONFLICT DO NOTHING`;
}

/** The bytes that belong to documents, by document id. Originals move on to the file store where there is one. */
@Injectable()
export class BlobStore {
  private readonly store: ObjectStore | null;

  constructor(
    config: Config,
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {
    this.store = ObjectStore.open(config.settings);
  }

  async put(
    tenant: Tenant,
    caseId: string,
    kind: BlobKind,
    blobs: Iterable<[string, Uint8Array]>,
  ): Promise<void> {
    let batch: Chunk[] = [];
    let batchBytes = 0;
    const flush = async (): Promise<void> => {
      await insertChunks(tenant, caseId, kind, batch);
      [batch, batchBytes] = [[], 0];
    };
    for (const chunk of chunksOf(blobs)) {
      batch.push(chunk);
      batchBytes += chunk.bytes.length;
      if (batchBytes >= CHUNK_BYTES || batch.length >= ROWS_PER_STATEMENT) await flush();
    }
    if (batch.length > 0) await flush();
    if (this.store && kind === 'original') await this.outbox.add(tenant, 'files.move', caseId, caseId);
  }

  /** Removes the documents' blobs of one kind, or of all. */
  async remove({ sql }: SqlTenant, caseId: string, documentIds: string[], kind?: BlobKind): Promise<void> {
    await sql`
      DELETE FROM blob_chunks WHERE case_id = ${caseId}::uuid
        AND kind = ANY (${kind ? [kind] : BLOB_KINDS}::text[]) AND document_id = ANY (${documentIds}::text[])`;
    if (kind && kind !== 'original') return;
    await sql`DELETE FROM stored_files WHERE case_id = ${caseId}::uuid AND document_id = ANY (${documentIds}::text[])`;
  }

  /** Call it outside a transaction: a slow file store must not hold a database connection. */
  async originals(key: CaseKey, documentIds: string[]): Promise<Map<string, Uint8Array>> {
    const held = await this.fetch(key, 'original', documentIds);
    // Asked second, so that an original that moves between the two queries is still found.
    const missing = documentIds.filter((id) => !held.has(id));
    if (missing.length === 0) return held;
    const moved = await this.database.sqlInWorkspace(
      key.workspaceId,
      ({ sql }) => sql<{ documentId: string; objectKey: string }>`
        SELECT document_id AS "documentId", object_key AS "objectKey" FROM stored_files
        WHERE case_id = ${key.caseId}::uuid AND document_id = ANY(${missing}::text[])`,
    );
    for (const { documentId, objectKey } of moved)
      held.set(documentId, await requireStore(this.store).get(objectKey));
    return held;
  }

  /** What Postgres holds. Ids that have no blob there are absent from the result. Call it outside a transaction. */
  async fetch(
    { workspaceId, caseId }: CaseKey,
    kind: BlobKind,
    ids: string[],
  ): Promise<Map<string, Uint8Array>> {
    const blobs = new Map<string, Uint8Array>();
    const query = inline`
      SELECT document_id, (sum(length(bytes)) OVER (PARTITION BY document_id))::integer, bytes FROM blob_chunks
      WHERE case_id = ${caseId} AND kind = ${kind} AND document_id = ANY (string_to_array(${ids.join()}, ','))
      ORDER BY document_id, position`;
    let filled = 0;
    await this.database.eachRowInWorkspace(workspaceId, query, ([name, size, bytes]) => {
      const id = name.toString();
      if (!blobs.has(id)) {
        blobs.set(id, Buffer.allocUnsafe(size.readInt32BE()));
        filled = 0;
      }
      filled += bytes.copy(blobs.get(id)!, filled);
    });
    return blobs;
  }

  /** As `fetch`, inside a transaction, and several times slower for each byte. */
  async get(
    { sql }: SqlTenant,
    caseId: string,
    kind: BlobKind,
    documentIds: string[],
  ): Promise<Map<string, Uint8Array>> {
    const pieces = new Map<string, Uint8Array[]>();
    for (let start = 0; start < documentIds.length; start += ROWS_PER_STATEMENT) {
      const ids = documentIds.slice(start, start + ROWS_PER_STATEMENT);
      const chunks = await sql<Omit<Chunk, 'position'>>`
        SELECT document_id AS "documentId", bytes FROM blob_chunks
        WHERE case_id = ${caseId}::uuid AND kind = ${kind} AND document_id = ANY(${ids}::text[])
        ORDER BY document_id, position`;
      for (const { documentId, bytes } of chunks) {
        pieces.set(documentId, [...(pieces.get(documentId) ?? []), bytes]);
      }
    }
    return new Map([...pieces].map(([id, parts]) => [id, Buffer.concat(parts)]));
  }
}

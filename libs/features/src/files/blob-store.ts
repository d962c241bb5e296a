import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { type CaseKey, Config } from '../core';
import { Outbox } from '../jobs';
import { type BlobKind, type Chunk, deleteChunks, insertChunks, streamBlobs } from './blob-chunk.store';
import { ObjectStore, requireStore } from './object-store';
import { deleteStoredFiles, findStoredFiles } from './stored-file.store';

const DOCUMENT_KINDS: BlobKind[] = ['original', 'segment', 'boxes'];

// Postgres and its driver hold a whole value, several times over, so large files are cut up.
const CHUNK_BYTES = 4 * 2 ** 20;
const ROWS_PER_STATEMENT = 1000;

export function* chunksOf(blobs: Iterable<[string, Uint8Array]>): Generator<Chunk> {
  for (const [documentId, bytes] of blobs) {
    const count = Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES));
    for (let position = 0; position < count; position++) {
      const piece = bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES);
      yield { documentId, position, bytes: piece };
    }
  }
}

/** Removes the documents' blobs of one kind, or of all. */
export async function removeBlobs(
  tx: Transaction,
  caseId: string,
  documentIds: string[],
  kind?: BlobKind,
): Promise<void> {
  await deleteChunks(tx, caseId, kind ? [kind] : DOCUMENT_KINDS, documentIds);
  if (!kind || kind === 'original') await deleteStoredFiles(tx, caseId, documentIds);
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
    tx: Transaction,
    caseId: string,
    kind: BlobKind,
    blobs: Iterable<[string, Uint8Array]>,
  ): Promise<void> {
    let batch: Chunk[] = [];
    let batchBytes = 0;
    const flush = async (): Promise<void> => {
      await insertChunks(tx, caseId, kind, batch);
      [batch, batchBytes] = [[], 0];
    };
    for (const chunk of chunksOf(blobs)) {
      batch.push(chunk);
      batchBytes += chunk.bytes.length;
      if (batchBytes >= CHUNK_BYTES || batch.length >= ROWS_PER_STATEMENT) await flush();
    }
    if (batch.length > 0) await flush();
    if (this.store && kind === 'original') await this.outbox.add(tx, 'files.move', caseId, caseId);
  }

  /** Call it outside a transaction: a slow file store must not hold a database connection. */
  async originals(key: CaseKey, documentIds: string[]): Promise<Map<string, Uint8Array>> {
    const held = await this.fetch(key, 'original', documentIds);
    // Asked second, so that an original that moves between the two queries is still found.
    const missing = documentIds.filter((id) => !held.has(id));
    if (missing.length === 0) return held;
    const moved = await this.database.inWorkspace(key.workspaceId, (tx) =>
      findStoredFiles(tx, key.caseId, missing),
    );
    for (const { documentId, objectKey } of moved)
      held.set(documentId, await requireStore(this.store).get(objectKey));
    return held;
  }

  /** What Postgres holds, as last committed. Ids that have no blob there are absent from the result. */
  async fetch(key: CaseKey, kind: BlobKind, ids: string[]): Promise<Map<string, Uint8Array>> {
    const blobs = new Map<string, Uint8Array>();
    let filled = 0;
    await streamBlobs(this.database, key, { kind, ids }, (id, size, pieces) => {
      if (!blobs.has(id)) {
        blobs.set(id, Buffer.allocUnsafe(size));
        filled = 0;
      }
      for (const piece of pieces) filled += piece.copy(blobs.get(id)!, filled);
    });
    return blobs;
  }
}

import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { LRUCache } from 'lru-cache';
import { Config } from '../core';
import type { CaseJob, JobHandler } from '../jobs';
import { deleteChunks, firstBlobId } from './blob-chunk.store';
import { BlobStore } from './blob-store';
import { ObjectStore, ObjectStoreError } from './object-store';
import { forgetTrash, insertStoredFile, listDueTrash, trashObject } from './stored-file.store';

const REST_MS = 10 * 60_000;

/**
 * Moves a case's originals from Postgres to the file store. They arrive in Postgres first, so an
 * acknowledged upload never depends on the store being up.
 */
@Injectable()
export class FileMover implements JobHandler {
  private readonly store: ObjectStore | null;
  /** Objects that the store would not delete. They wait a while, so that they never stand before others. */
  private readonly resting = new LRUCache<string, true>({ max: 20_000, ttl: REST_MS });

  constructor(
    config: Config,
    private readonly database: Database,
    private readonly blobs: BlobStore,
  ) {
    this.store = ObjectStore.open(config.settings);
  }

  async handle(job: CaseJob): Promise<void> {
    while (this.store && (await this.moveOne(this.store, job)));
  }

  /** The originals are safe where they are, and the case's next upload tries again. */
  giveUp(): Promise<void> {
    return Promise.resolve();
  }

  /** Deletes the objects of erased documents and deleted cases, and those that a crash left behind. */
  async emptyTrash(): Promise<void> {
    if (!this.store) return;
    const keys = await this.database.outside((tx) => listDueTrash(tx, [...this.resting.keys()]));
    let failure: ObjectStoreError | undefined;
    for (const objectKey of keys) {
      try {
        await this.store.remove(objectKey);
        await this.database.outside((tx) => forgetTrash(tx, objectKey));
      } catch (error) {
        if (!(error instanceof ObjectStoreError)) throw error;
        this.resting.set(objectKey, true);
        failure = error;
        if (error.kind === 'silent') break;
      }
    }
    if (failure) throw failure;
  }

  private async moveOne(store: ObjectStore, job: CaseJob): Promise<boolean> {
    const { workspaceId, caseId } = job;
    const documentId = await this.database.inWorkspace(workspaceId, (tx) =>
      firstBlobId(tx, caseId, 'original'),
    );
    if (documentId === undefined) return false;
    const bytes = (await this.blobs.fetch(job, 'original', [documentId])).get(documentId);
    if (!bytes) return true;
    const objectKey = randomUUID();
    await this.database.inWorkspace(workspaceId, (tx) => trashObject(tx, objectKey, 'being-written'));
    await store.put(objectKey, bytes);
    await this.database.inCase(job, async (tx) => {
      const wasHeld = (await deleteChunks(tx, caseId, ['original'], [documentId])) > 0;
      await forgetTrash(tx, objectKey);
      // Where the original was erased or moved meanwhile, this copy is trash at once.
      if (!wasHeld || !(await insertStoredFile(tx, { caseId, documentId, objectKey })))
        await trashObject(tx, objectKey, 'unwanted');
    });
    return true;
  }
}

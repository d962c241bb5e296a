import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { LRUCache } from 'lru-cache';
import { BlobStore } from '../evidence/blob-store';
import { lockCase } from '../platform/case-feed';
import { Config } from '../platform/config';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { ObjectStore, ObjectStoreError } from './object-store';

const ABANDONED_AFTER_MS = 24 * 3600 * 1000;
const TRASH_BATCH_SIZE = 200;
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
    const { objectTrash } = this.database.global;
    const rows = await objectTrash.findMany({
      where: { dueAt: { lte: new Date() }, objectKey: { notIn: [...this.resting.keys()] } },
      take: TRASH_BATCH_SIZE,
    });
    let failure: ObjectStoreError | undefined;
    for (const { objectKey } of rows) {
      try {
        await this.store.remove(objectKey);
        await objectTrash.deleteMany({ where: { objectKey } });
      } catch (error) {
        if (!(error instanceof ObjectStoreError)) throw error;
        this.resting.set(objectKey, true);
        failure = error;
        if (error.kind === 'silent') break;
      }
    }
    if (failure) throw failure;
  }

  private async moveOne(store: ObjectStore, { workspaceId, caseId }: CaseJob): Promise<boolean> {
    const objectKey = randomUUID();
    const file = await this.database.inWorkspace(workspaceId, async (tenant) => {
      const chunk = await tenant.db.blobChunk.findFirst({
        where: { caseId, kind: 'original' },
        select: { documentId: true },
      });
      if (!chunk) return undefined;
      // The object is trash until the commit below adopts it.
      const dueAt = new Date(Date.now() + ABANDONED_AFTER_MS);
      await tenant.db.objectTrash.createMany({ data: { objectKey, workspaceId, dueAt } });
      return [...(await this.blobs.get(tenant, caseId, 'original', [chunk.documentId]))].at(0);
    });
    if (!file) return false;
    const [documentId, bytes] = file;
    await store.put(objectKey, bytes);
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      const { count } = await tenant.db.blobChunk.deleteMany({
        where: { caseId, kind: 'original', documentId },
      });
      await tenant.db.objectTrash.deleteMany({ where: { objectKey } });
      // Where the original was erased or moved meanwhile, this copy is trash at once.
      const data = { caseId, documentId, objectKey };
      const adopted =
        count > 0 && (await tenant.db.storedFile.createMany({ data, skipDuplicates: true })).count > 0;
      if (!adopted) await tenant.db.objectTrash.createMany({ data: { objectKey, workspaceId } });
    });
    return true;
  }
}

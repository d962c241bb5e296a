import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Rows, type Tenant } from '@trails/database';
import { readByNames, ReadersStoppedError, UnreadableError } from '@trails/documents';
import { checkAccess } from '../access/standing';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { BlobStore } from './blob-store';
import { Readers } from './readers';
import { type Failure, type Outcome, ReadingStore } from './reading-store';

const DOCUMENTS_PER_BATCH = 250;
const BYTES_PER_BATCH = 32 * 2 ** 20;
/** Fewer than a batch are handed to the readers at once, so that another upload's files get their turn. */
const READS_AT_ONCE = 4;
/** How long a finished document waits for the rest of its batch before it is stored. */
const COMMIT_MS = 1000;

/** Reads the pending documents of one upload, and the files inside them, storing each as it is done. */
@Injectable()
export class UploadReader implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly readers: Readers,
    private readonly store: ReadingStore,
    private readonly feed: CaseFeed,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    try {
      for (;;) {
        const batch = await this.nextBatch(job);
        if (batch.length === 0) return;
        await this.readBatch(job, batch);
      }
    } catch (error) {
      if (error instanceof ReadersStoppedError) return 'later';
      throw error;
    }
  }

  async giveUp(job: CaseJob): Promise<void> {
    const failure = { code: 'crashed', message: 'The server failed repeatedly while storing it. Try again.' };
    await this.database.inWorkspace(job.workspaceId, (tenant) => this.failUpload(tenant, job, failure));
  }

  /** Small files come first, so that most of a folder is searchable while a long scan is still being read. */
  private async nextBatch(job: CaseJob): Promise<[Rows.Document, Uint8Array?][]> {
    const pending = await this.database.inWorkspace(job.workspaceId, ({ db }) =>
      db.document.findMany({
        where: { caseId: job.caseId, uploadId: job.subjectId, status: 'pending' },
        orderBy: { sizeBytes: 'asc' },
        take: DOCUMENTS_PER_BATCH,
      }),
    );
    let totalBytes = 0;
    const batch = pending.filter(
      ({ sizeBytes }, index) => (totalBytes += sizeBytes) <= BYTES_PER_BATCH || index === 0,
    );
    const originals = await this.blobs.originals(
      job,
      batch.map(({ id }) => id),
    );
    return batch.map((document) => [document, originals.get(document.id)]);
  }

  private async readBatch(job: CaseJob, batch: [Rows.Document, Uint8Array?][]): Promise<void> {
    const outcomes: Outcome[] = [];
    const progress = new Map<string, { pagesRead: number; pageCount: number }>();
    const queue = batch.values();
    const lane = async (): Promise<void> => {
      for (const [document, bytes] of queue) {
        const onPage = (pagesRead: number, pageCount: number): unknown =>
          progress.set(document.id, { pagesRead, pageCount });
        outcomes.push({ document, reading: await this.read(document, bytes, onPage) });
        progress.delete(document.id);
      }
    };
    const finished = Promise.all(Array.from({ length: READS_AT_ONCE }, lane)).then(() => true);
    for (let done = false; !done;) {
      done = await Promise.race([finished, setTimeout(COMMIT_MS, false, { ref: false })]);
      if (outcomes.length + progress.size === 0) continue;
      const [ready, pages] = [outcomes.splice(0), [...progress]];
      progress.clear();
      await this.database.inWorkspace(job.workspaceId, async (tenant) => {
        await lockCase(tenant, job.caseId);
        for (const [id, data] of pages) {
          await tenant.db.document.updateMany({ where: { caseId: job.caseId, id, status: 'pending' }, data });
        }
        if (ready.length > 0) await this.commit(tenant, job, ready);
      });
    }
  }

  private async read(
    { names, depth, allowanceBytes }: Rows.Document,
    bytes: Uint8Array | undefined,
    onPage: (done: number, total: number) => void,
  ): Promise<Outcome['reading']> {
    if (!bytes) return { code: 'erased', message: 'Its original held evidence that was erased.' };
    const nesting = allowanceBytes === null ? undefined : { depth, allowanceBytes };
    try {
      return await readByNames({ bytes, nesting }, names, (file) => this.readers.pool.read(file, onPage));
    } catch (error) {
      if (error instanceof UnreadableError) return error;
      throw error;
    }
  }

  private async commit(tenant: Tenant, job: CaseJob, outcomes: Outcome[]): Promise<void> {
    const scope = { caseId: job.caseId, userId: outcomes[0].document.uploaderId };
    if (await checkAccess(tenant, 'case:write', scope)) {
      return this.failUpload(tenant, job, {
        code: 'refused',
        message: 'Its uploader lost write access before it was read.',
      });
    }
    await this.store.save(tenant, job.caseId, outcomes);
    await this.feed.append(tenant, scope, 'documents.read', job.subjectId);
  }

  private async failUpload(
    tenant: Tenant,
    { caseId, subjectId: uploadId }: CaseJob,
    failure: Failure,
  ): Promise<void> {
    await this.feed.append(tenant, { caseId }, 'documents.read', uploadId);
    const where = { caseId, uploadId, status: 'pending' };
    // One that was only to be read again keeps the reading that it has.
    await tenant.db.document.updateMany({
      where: { ...where, details: { not: Prisma.AnyNull } },
      data: { status: 'ready', pagesRead: null },
    });
    await tenant.db.document.updateMany({
      where,
      data: { status: 'failed', failureCode: failure.code, failureReason: failure.message, pagesRead: null },
    });
  }
}

import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Rows, type Tenant } from '@trails/database';
import {
  checkOcrSettings,
  type OcrSettings,
  OcrSettingsError,
  readByNames,
  ReadersStoppedError,
  UnreadableError,
} from '@trails/documents';
import { checkAccess } from '../access/standing';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Outbox } from '../platform/outbox';
import { BlobStore } from './blob-store';
import { Readers } from './readers';
import { type Failure, type Outcome, ReadingStore } from './reading-store';

const DOCUMENTS_PER_BATCH = 250;
const BYTES_PER_BATCH = 32 * 2 ** 20;
/** Fewer than a batch are handed to the readers at once, so that another upload's files get their turn. */
const READS_AT_ONCE = 4;
/** How long a finished document waits for the rest of its batch before it is stored. */
const COMMIT_MS = 1000;

/** False in the first pass, which reads only what is typed. */
type Ocr = OcrSettings | false;

const pendingIn = ({ caseId, subjectId }: CaseJob): Prisma.DocumentWhereInput => ({
  caseId,
  uploadId: subjectId,
  status: 'pending',
});

/**
 * Reads the pending documents of one upload, and the files inside them, storing each as it is done. Those with
 * pictures are then handed to the `ScanReader`.
 */
@Injectable()
export class UploadReader implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly readers: Readers,
    private readonly store: ReadingStore,
    private readonly feed: CaseFeed,
    private readonly outbox: Outbox,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    if ((await this.readPending(job, false)) === 'later') return 'later';
    await this.database.inWorkspace(job.workspaceId, async (tenant) => {
      if (await tenant.db.document.findFirst({ where: pendingIn(job), select: { id: true } }))
        await this.outbox.add(tenant, 'upload.ocr', job.caseId, job.subjectId);
    });
  }

  async readPending(job: CaseJob, ocr: Ocr): Promise<'later' | void> {
    try {
      for (;;) {
        const batch = await this.nextBatch(job, ocr);
        if (batch.length === 0) return;
        await this.readBatch(job, batch, ocr);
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
  private async nextBatch(job: CaseJob, ocr: Ocr): Promise<[Rows.Document, Uint8Array?][]> {
    const pending = await this.database.inWorkspace(job.workspaceId, ({ db }) =>
      db.document.findMany({
        where: { ...pendingIn(job), ...(ocr === false && { ocr: null }) },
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

  private async readBatch(job: CaseJob, batch: [Rows.Document, Uint8Array?][], ocr: Ocr): Promise<void> {
    const outcomes: Outcome[] = [];
    const progress = new Map<string, { pagesRead: number; pageCount: number }>();
    const queue = batch.values();
    const lane = async (): Promise<void> => {
      for (const [document, bytes] of queue) {
        const onPage = (pagesRead: number, pageCount: number): unknown =>
          progress.set(document.id, { pagesRead, pageCount });
        outcomes.push({ document, reading: await this.read(document, bytes, ocr, onPage) });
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
    ocr: Ocr,
    onPage: (done: number, total: number) => void,
  ): Promise<Outcome['reading']> {
    if (!bytes) return { code: 'erased', message: 'Its original held evidence that was erased.' };
    const nesting = allowanceBytes === null ? undefined : { depth, allowanceBytes };
    const pool = ocr ? this.readers.scanPool : this.readers.pool;
    try {
      if (ocr) checkOcrSettings(ocr);
      return await readByNames({ bytes, nesting }, names, (file) => pool.read(file, onPage, { ocr }));
    } catch (error) {
      if (error instanceof UnreadableError) return error;
      if (error instanceof OcrSettingsError) return { code: 'unsupported', message: error.message };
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

  private async failUpload(tenant: Tenant, job: CaseJob, failure: Failure): Promise<void> {
    await this.feed.append(tenant, { caseId: job.caseId }, 'documents.read', job.subjectId);
    const where = pendingIn(job);
    // One that has a reading keeps it, and can be read again.
    await tenant.db.document.updateMany({
      where: { ...where, details: { not: Prisma.AnyNull } },
      data: { status: 'ready', pagesRead: null, readerVersion: 0 },
    });
    await tenant.db.document.updateMany({
      where,
      data: { status: 'failed', failureCode: failure.code, failureReason: failure.message, pagesRead: null },
    });
  }
}

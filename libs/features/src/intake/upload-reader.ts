import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, type Rows, type Transaction } from '@trails/database';
import {
  checkOcrSettings,
  type OcrSettings,
  OcrSettingsError,
  readByNames,
  ReadersStoppedError,
  UnreadableError,
} from '@trails/documents';
import { checkAccess } from '../access';
import { failPending, listPending, notePagesRead, Readers } from '../documents';
import { BlobStore } from '../files';
import { type CaseJob, type JobHandler, Outbox } from '../jobs';
import { CaseFeed } from '../live';
import { type Failure, type Outcome, ReadingKeeper } from './reading-keeper';

const DOCUMENTS_PER_BATCH = 250;
const BYTES_PER_BATCH = 32 * 2 ** 20;
/** Fewer than a batch are handed to the readers at once, so that another upload's files get their turn. */
const READS_AT_ONCE = 4;
/** How long a finished document waits for the rest of its batch before it is stored. */
const COMMIT_MS = 1000;

/** False in the first pass, which reads only what is typed. */
type Ocr = OcrSettings | false;

const uploadOf = ({ caseId, subjectId }: CaseJob): { caseId: string; uploadId: string } => ({
  caseId,
  uploadId: subjectId,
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
    private readonly store: ReadingKeeper,
    private readonly feed: CaseFeed,
    private readonly outbox: Outbox,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    if ((await this.readPending(job, false)) === 'later') return 'later';
    await this.database.inWorkspace(job.workspaceId, async (tx) => {
      if ((await listPending(tx, uploadOf(job), { take: 1 })).length > 0)
        await this.outbox.add(tx, 'upload.ocr', job.caseId, job.subjectId);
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
    await this.database.inCase(job, (tx) => this.failUpload(tx, job, failure));
  }

  /** Small files come first, so that most of a folder is searchable while a long scan is still being read. */
  private async nextBatch(job: CaseJob, ocr: Ocr): Promise<[Rows.Document, Uint8Array?][]> {
    const pending = await this.database.inWorkspace(job.workspaceId, (tx) =>
      listPending(tx, uploadOf(job), { take: DOCUMENTS_PER_BATCH, typedOnly: ocr === false }),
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
      await this.database.inCase(job, async (tx) => {
        for (const [id, data] of pages) await notePagesRead(tx, job.caseId, id, data);
        if (ready.length > 0) await this.commit(tx, job, ready);
      });
    }
  }

  private async read(
    { workspaceId, names, depth, allowanceBytes }: Rows.Document,
    bytes: Uint8Array | undefined,
    ocr: Ocr,
    onPage: (done: number, total: number) => void,
  ): Promise<Outcome['reading']> {
    if (!bytes) return { code: 'erased', message: 'Its original held evidence that was erased.' };
    const nesting = allowanceBytes === null ? undefined : { depth, allowanceBytes };
    const pool = ocr ? this.readers.scanPool : this.readers.pool;
    try {
      if (ocr) checkOcrSettings(ocr);
      return await readByNames({ bytes, nesting }, names, (file) =>
        pool.read(file, onPage, { ocr }, workspaceId),
      );
    } catch (error) {
      if (error instanceof UnreadableError) return error;
      if (error instanceof OcrSettingsError) return { code: 'unsupported', message: error.message };
      throw error;
    }
  }

  private async commit(tx: Transaction, job: CaseJob, outcomes: Outcome[]): Promise<void> {
    const scope = { caseId: job.caseId, userId: outcomes[0].document.uploaderId };
    if (await checkAccess(tx, 'case:write', scope)) {
      return this.failUpload(tx, job, {
        code: 'refused',
        message: 'Its uploader lost write access before it was read.',
      });
    }
    await this.store.save(tx, job.caseId, outcomes);
    await this.feed.append(tx, scope, 'documents.read', job.subjectId);
  }

  private async failUpload(tx: Transaction, job: CaseJob, failure: Failure): Promise<void> {
    await this.feed.append(tx, { caseId: job.caseId }, 'documents.read', job.subjectId);
    await failPending(tx, job.caseId, job.subjectId, failure);
  }
}

import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { CaseDocument, Note, SkippedFile } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { AuditLog } from '../audit';
import { type CaseScope, Refusal } from '../core';
import { getUser } from '../directory';
import {
  describeDocument,
  describeDocuments,
  type DocumentScope,
  enforceStorageQuota,
  findDocument,
  findDocuments,
  PENDING_AGAIN,
  updateDocuments,
} from '../documents';
import { makeOnce } from '../idempotency';
import { Outbox } from '../jobs';
import { CaseFeed } from '../live';
import { OffLoop } from '../off-loop';
import { Intake, type UploadedFile } from './intake';
import { isFolderClutter, skippedAmong } from './skipped-files';

/** Takes files in, and asks a worker to read them. */

@Injectable()
export class UploadsService {
  constructor(
    private readonly database: Database,
    private readonly intake: Intake,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  @OffLoop()
  async upload(
    scope: CaseScope,
    files: UploadedFile[],
  ): Promise<{ documents: CaseDocument[]; skipped: SkippedFile[] }> {
    const wanted = files.filter((file) => !isFolderClutter(file));
    const documents =
      wanted.length === 0
        ? []
        : await this.database.inCase(scope, (tx) => {
            this.audit.recordAct(tx, scope, 'documents.uploaded');
            return this.add(tx, scope, wanted);
          });
    return { documents, skipped: skippedAmong(files, documents) };
  }

  /** Stores the originals and asks a worker to read them. */
  async add(tx: Transaction, scope: CaseScope, files: UploadedFile[]): Promise<CaseDocument[]> {
    const { caseId } = scope;

    const ids = await makeOnce(tx, scope, async () => {
      const upload = await this.openUpload(tx, scope);
      const stored = await this.intake.store(tx, caseId, upload, files);
      await enforceStorageQuota(tx);
      return stored;
    });
    return describeDocuments(tx, caseId, await findDocuments(tx, caseId, ids));
  }

  /** A note is a small file like any other, so it is cited, withdrawn and erased in the same ways. */
  async addNote(scope: CaseScope, { title, text, date, source }: Note): Promise<CaseDocument> {
    return this.database.inCase(scope, async (tx) => {
      const author = await getUser(tx, scope.userId);
      const record = {
        title,
        text,
        date: date ?? new Date().toISOString(),
        source: source ?? author.name,
        kind: 'note',
      };
      const name = `Notes/${title.replace(/[\p{Cc}\p{Surrogate}/]/gu, ' ')}.json`;
      const [note] = await this.add(tx, scope, [{ name, bytes: Buffer.from(JSON.stringify(record)) }]);
      this.audit.recordAct(tx, scope, 'note.added', note.id);
      return note;
    });
  }

  async retry(scope: DocumentScope): Promise<CaseDocument> {
    return this.database.inCase(scope, async (tx) => {
      const { caseId, id, status } = await findDocument(tx, scope);
      if (status !== 'failed')
        throw new Refusal(409, `This document is ${status}. Only a failed one is read again.`);
      const upload = await this.openUpload(tx, scope);
      await updateDocuments(tx, caseId, [id], { ...PENDING_AGAIN, ...upload });
      return describeDocument(tx, scope);
    });
  }

  /** Asks a worker to read the pending documents that are given its id. */
  async openUpload(
    tx: Transaction,
    scope: CaseScope,
    eventType = 'documents.uploaded',
  ): Promise<{ uploadId: string; uploaderId: string }> {
    const uploadId = randomUUID();
    await this.outbox.add(tx, 'upload.read', scope.caseId, uploadId);
    await this.feed.append(tx, scope, eventType, uploadId);
    return { uploadId, uploaderId: scope.userId };
  }
}

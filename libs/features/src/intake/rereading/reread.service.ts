import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { AuditLog } from '../../audit';
import { type CaseScope, Refusal } from '../../core';
import {
  countOutdated,
  type DocumentScope,
  findDocument,
  queueAgain,
  REREADABLE,
  withContents,
} from '../../documents';
import { OffLoop } from '../../off-loop';
import { UploadsService } from '../uploads.service';

/** Hands stored documents to the readers again. Each keeps the reading that it has until the new one is stored. */
@Injectable()
export class RereadService {
  constructor(
    private readonly database: Database,
    private readonly uploads: UploadsService,
    private readonly audit: AuditLog,
  ) {}

  @OffLoop()
  async one(scope: DocumentScope): Promise<{ documentIds: string[] }> {
    return this.database.inCase(scope, async (tx) => {
      const document = await findDocument(tx, scope);
      if (!REREADABLE.status.in.includes(document.status))
        throw new Refusal(409, `This document is ${document.status}, so it cannot be read again now.`);
      if (!document.hasOriginal)
        throw new Refusal(410, 'The original is gone, because it held evidence that was erased.');
      const ids = (await withContents(tx, document, [])).map(({ id }) => id);
      this.audit.recordAct(tx, scope, 'document.reread', document.id);
      return { documentIds: await this.queue(tx, scope, ids) };
    });
  }

  @OffLoop()
  async outdated(scope: CaseScope): Promise<{ documentCount: number }> {
    return this.database.inCase(scope, async (tx) => {
      if ((await countOutdated(tx, scope.caseId)) === 0) return { documentCount: 0 };
      this.audit.recordAct(tx, scope, 'documents.reread');
      return { documentCount: (await this.queue(tx, scope)).length };
    });
  }

  private async queue(tx: Transaction, scope: CaseScope, ids?: string[]): Promise<string[]> {
    const upload = await this.uploads.openUpload(tx, scope, 'documents.reread');
    return queueAgain(tx, scope.caseId, upload, ids);
  }
}

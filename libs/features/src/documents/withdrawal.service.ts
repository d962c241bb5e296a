import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import { Refusal } from '../core';
import { nextGraphVersion } from '../directory';
import { CaseFeed } from '../live';
import { OffLoop } from '../off-loop';
import { withContents } from './contents';
import type { DocumentScope } from './describe-documents';
import { findDocument, toggleDocuments } from './document.store';

const CHANGES = {
  withdrawn: { from: 'ready', to: 'withdrawn', holders: ['ready', 'pending'] },
  restored: { from: 'withdrawn', to: 'ready', holders: [] },
};

/** Takes documents out of new graph versions, and brings them back. Earlier versions stay as they were. */
@Injectable()
export class WithdrawalService {
  constructor(
    private readonly database: Database,

    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  @OffLoop()
  async change(scope: DocumentScope, change: keyof typeof CHANGES): Promise<{ documentIds: string[] }> {
    const { caseId } = scope;
    const { from, to, holders } = CHANGES[change];
    return this.database.inCase(scope, async (tx) => {
      const version = await nextGraphVersion(tx, caseId);
      const document = await findDocument(tx, scope);
      if (document.status !== from) {
        throw new Refusal(
          409,
          `This document is ${document.status}. Only one that is ${from} can be ${change}.`,
        );
      }
      const family = await withContents(tx, document, holders);
      if (family.some(({ status }) => status === 'pending')) {
        throw new Refusal(
          409,
          'Files inside this document are still being read. Try again when they are done.',
        );
      }
      // A file that was withdrawn on its own does not come back with the archive that holds it.
      const documentIds = family
        .filter(
          ({ status, toggledIn }) =>
            status === from && (change === 'withdrawn' || toggledIn.at(-1) === document.toggledIn.at(-1)),
        )
        .map(({ id }) => id);
      await toggleDocuments(tx, caseId, documentIds, to, version);
      await this.feed.append(tx, scope, `documents.${change}`, document.id);
      this.audit.recordAct(tx, scope, `document.${change}`, document.id);
      return { documentIds };
    });
  }
}

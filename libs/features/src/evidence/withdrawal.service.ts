import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed } from '../platform/case-feed';
import { Refusal } from '../platform/refusal';
import { withContents } from './contents';
import { type DocumentScope, findDocument } from './document-rows';
import { EvidenceHooks } from './evidence-hooks';
import { nextGraphVersion } from './graph-versions';

const CHANGES = {
  withdrawn: { from: 'ready', to: 'withdrawn', holders: ['ready', 'pending'] },
  restored: { from: 'withdrawn', to: 'ready', holders: [] },
};

/** Takes documents out of new graph versions, and brings them back. Earlier versions stay as they were. */
@Injectable()
export class WithdrawalService {
  constructor(
    private readonly database: Database,
    private readonly hooks: EvidenceHooks,
    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  async change(scope: DocumentScope, change: keyof typeof CHANGES): Promise<{ documentIds: string[] }> {
    const { caseId, userId } = scope;
    const { from, to, holders } = CHANGES[change];
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const version = await nextGraphVersion(tenant, caseId);
      const document = await findDocument(tenant, scope);
      if (document.status !== from) {
        throw new Refusal(
          409,
          `This document is ${document.status}. Only one that is ${from} can be ${change}.`,
        );
      }
      const family = await withContents(tenant, document, holders);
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
      await tenant.db.$executeRaw`
        UPDATE documents SET status = ${to}, toggled_in = toggled_in || ${version}::integer
        WHERE case_id = ${caseId}::uuid AND id = ANY (${documentIds}::text[])`;
      await this.hooks.presenceChanged(tenant, { caseId, userId, documentIds });
      await this.feed.append(tenant, scope, `documents.${change}`, document.id);
      this.audit.recordAct(tenant, scope, `document.${change}`, document.id);
      return { documentIds };
    });
  }
}

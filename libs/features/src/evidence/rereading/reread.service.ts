import { Injectable } from '@nestjs/common';
import { Database, type Prisma, type Tenant } from '@trails/database';
import { AuditLog } from '../../platform/audit-log';
import { lockCase } from '../../platform/case-feed';
import { Refusal } from '../../platform/refusal';
import type { CaseScope } from '../../platform/scope';
import { withContents } from '../contents';
import { type DocumentScope, findDocument, OUTDATED, REREADABLE } from '../document-rows';
import { DocumentsService } from '../documents.service';
import { PENDING_AGAIN } from '../intake';

/** Hands stored documents to the readers again. Each keeps the reading that it has until the new one is stored. */
@Injectable()
export class RereadService {
  constructor(
    private readonly database: Database,
    private readonly documents: DocumentsService,
    private readonly audit: AuditLog,
  ) {}

  async one(scope: DocumentScope): Promise<{ documentIds: string[] }> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, scope.caseId);
      const document = await findDocument(tenant, scope);
      if (!REREADABLE.status.in.includes(document.status))
        throw new Refusal(409, `This document is ${document.status}, so it cannot be read again now.`);
      if (!document.hasOriginal)
        throw new Refusal(410, 'The original is gone, because it held evidence that was erased.');
      const ids = (await withContents(tenant, document, [])).map(({ id }) => id);
      this.audit.recordAct(tenant, scope, 'document.reread', document.id);
      return { documentIds: await this.queue(tenant, scope, { ...REREADABLE, id: { in: ids } }) };
    });
  }

  async outdated(scope: CaseScope): Promise<{ documentCount: number }> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, scope.caseId);
      if (!(await tenant.db.document.findFirst({ where: { caseId: scope.caseId, ...OUTDATED } })))
        return { documentCount: 0 };
      this.audit.recordAct(tenant, scope, 'documents.reread');
      return { documentCount: (await this.queue(tenant, scope, OUTDATED)).length };
    });
  }

  private async queue(tenant: Tenant, scope: CaseScope, which: Prisma.DocumentWhereInput): Promise<string[]> {
    const upload = await this.documents.openUpload(tenant, scope, 'documents.reread');
    const rows = await tenant.db.document.updateManyAndReturn({
      where: { caseId: scope.caseId, ...which },
      data: { ...PENDING_AGAIN, ...upload },
      select: { id: true },
    });
    return rows.map(({ id }) => id);
  }
}

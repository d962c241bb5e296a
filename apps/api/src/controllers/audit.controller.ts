import { Controller } from '@nestjs/common';
import { AuditService } from '@trails/features/audit';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Route('listAuditEntries')
  async listAuditEntries(@Checked() { scope, query }: Call<'listAuditEntries'>): Reply<'listAuditEntries'> {
    return this.audit.list(scope.workspaceId, query);
  }

  @Route('getAuditFilters')
  async getAuditFilters(@Checked() { scope, query }: Call<'getAuditFilters'>): Reply<'getAuditFilters'> {
    return this.audit.filters(scope.workspaceId, query);
  }

  @Route('getAuditCheckpoint')
  async getAuditCheckpoint(@Checked() { scope }: Call<'getAuditCheckpoint'>): Reply<'getAuditCheckpoint'> {
    return this.audit.checkpoint(scope.workspaceId);
  }

  @Route('exportAuditLog')
  async exportAuditLog(@Checked() { scope }: Call<'exportAuditLog'>): Reply<'exportAuditLog'> {
    return Promise.resolve(
      attachment('audit-log.json', 'application/json', this.audit.export(scope.workspaceId)),
    );
  }
}

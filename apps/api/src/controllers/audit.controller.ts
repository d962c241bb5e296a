import { Readable } from 'node:stream';
import { Controller, StreamableFile } from '@nestjs/common';
import { AuditService } from '@trails/features/audit/audit.service';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Route('listAuditEntries')
  async listAuditEntries(@Checked() { scope, query }: Call<'listAuditEntries'>): Reply<'listAuditEntries'> {
    return this.audit.list(scope.workspaceId, query);
  }

  @Route('getAuditCheckpoint')
  async getAuditCheckpoint(@Checked() { scope }: Call<'getAuditCheckpoint'>): Reply<'getAuditCheckpoint'> {
    return this.audit.checkpoint(scope.workspaceId);
  }

  @Route('exportAuditLog')
  async exportAuditLog(@Checked() { scope }: Call<'exportAuditLog'>): Reply<'exportAuditLog'> {
    const options = { type: 'application/json', disposition: 'attachment; filename="audit-log.json"' };
    return Promise.resolve(new StreamableFile(Readable.from(this.audit.export(scope.workspaceId)), options));
  }
}

import { Injectable } from '@nestjs/common';
import type { WorkspaceOcr } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import {
  checkOcrSettings,
  MAX_OCR_LANGUAGES,
  ocrLanguages,
  type OcrSettings,
  OcrSettingsError,
} from '@trails/documents';
import { AuditLog } from '../platform/audit-log';
import { Config } from '../platform/config';
import { Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';

const DEFAULT_LANGUAGES = ['eng'];

async function languagesOf({ db, workspaceId }: Tenant): Promise<string[]> {
  return (await db.ocrSetting.findUnique({ where: { workspaceId } }))?.languages ?? DEFAULT_LANGUAGES;
}

async function outdateScans({ sql, workspaceId }: Tenant): Promise<void> {
  await sql`SELECT id FROM cases WHERE workspace_id = ${workspaceId}::uuid ORDER BY id FOR NO KEY UPDATE`;
  await sql`UPDATE documents SET reader_version = 0 WHERE workspace_id = ${workspaceId}::uuid AND ocr = 'done'`;
}

function refusing<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof OcrSettingsError ? new Refusal(422, error.message) : error;
  }
}

/** The languages that a workspace's scans and photos are read in. */
@Injectable()
export class OcrSettingsService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly audit: AuditLog,
  ) {}

  async forReaders(workspaceId: string): Promise<OcrSettings & { languages: string[] }> {
    const languages = await this.database.inWorkspace(workspaceId, languagesOf);
    return { languages, dataFolder: this.config.settings.TRAILS_OCR_DATA };
  }

  async read({ workspaceId }: WorkspaceScope): Promise<WorkspaceOcr> {
    const { languages, dataFolder } = await this.forReaders(workspaceId);
    return {
      languages,
      available: refusing(() => ocrLanguages(dataFolder)),
      maxLanguages: MAX_OCR_LANGUAGES,
    };
  }

  async choose(scope: WorkspaceScope, chosen: string[]): Promise<WorkspaceOcr> {
    const { workspaceId, userId: actorId } = scope;
    const languages = [...new Set(chosen)];
    refusing(() => checkOcrSettings({ languages, dataFolder: this.config.settings.TRAILS_OCR_DATA }));
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      if ((await languagesOf(tenant)).join() === languages.join()) return;
      await outdateScans(tenant);
      await tenant.db.ocrSetting.upsert({
        where: { workspaceId },
        create: { workspaceId, languages },
        update: { languages },
      });
      this.audit.record(tenant, { action: 'ocr.changed', actorId, details: { languages: languages.join() } });
    });
    return this.read(scope);
  }
}

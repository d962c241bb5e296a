import { Injectable } from '@nestjs/common';
import type { WorkspaceOcr } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import {
  checkOcrSettings,
  MAX_OCR_LANGUAGES,
  ocrLanguages,
  type OcrSettings,
  OcrSettingsError,
} from '@trails/documents';
import { AuditLog } from '../audit';
import { Config, Refusal, type WorkspaceScope } from '../core';
import { listCases } from '../directory';
import { outdateScans } from '../documents';
import { readOcrLanguages, setOcrLanguages } from './ocr-setting.store';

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
    const languages = await this.database.inWorkspace(workspaceId, readOcrLanguages);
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
    const find = async (tx: Transaction): Promise<string[]> => (await listCases(tx)).map(({ id }) => id);
    await this.database.inCases(workspaceId, { find }, async (tx) => {
      if ((await readOcrLanguages(tx)).join() === languages.join()) return;
      await outdateScans(tx);
      await setOcrLanguages(tx, languages);
      this.audit.record(tx, { action: 'ocr.changed', actorId, details: { languages: languages.join() } });
    });
    return this.read(scope);
  }
}

import { join } from 'node:path';
import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import type { JobData } from '@trails/contracts';
import { Database } from '@trails/database';
import {
  CATALOG_BYTES,
  downloadModels,
  InferencePool,
  LocalModels,
  LocalScorer,
  ModelError,
  type NameKinds,
  type Pair,
  RUN_MODEL_BYTES,
  type Scorer,
  TAGGER,
} from '@trails/models';
import { type CaseKey, Config } from '../core';
import type { JobHandler } from '../jobs';
import { CaseCache } from './case-cache';
import { noteDownload, type StoredSettings } from './settings.store';

const PROGRESS_INTERVAL_MS = 500;

/** The on-device models of this worker. As a job, it downloads them for a workspace that has turned them on. */
@Injectable()
export class OnDevice implements JobHandler<JobData>, OnModuleDestroy, OnApplicationShutdown {
  private readonly folder: string;
  private readonly pool: InferencePool;
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly config: Config,
  ) {
    this.folder = config.settings.TRAILS_MODELS_DIR ?? join(config.dataDirectory, 'models');
    this.pool = new InferencePool(this.folder);
  }

  /** Another worker may have done the download, on another machine, so this one fetches what it lacks. */
  scorer(key: CaseKey): Scorer {
    const models = new LocalModels(this.pool, new CaseCache(this.database, key));
    return new LocalScorer(models, () => this.fetch());
  }

  async tag({ workspaceId, caseId }: CaseKey, pairs: Pair[]): Promise<NameKinds[]> {
    await this.fetch(undefined, { TAGGER });
    return new LocalModels(this.pool, new CaseCache(this.database, { workspaceId, caseId })).tag(pairs);
  }

  async handle(job: JobData): Promise<'later' | void> {
    let downloadedBytes = 0;
    const report = (): void => void this.record(job, { downloadedBytes }).catch(() => {});
    const timer = setInterval(report, PROGRESS_INTERVAL_MS);
    try {
      await this.fetch((bytes) => (downloadedBytes = bytes));
      // Runs do without it, and it is tried again when names are next typed.
      await this.fetch((bytes) => (downloadedBytes = RUN_MODEL_BYTES + bytes), { TAGGER }).catch(() => {});
      await this.record(job, { localState: 'ready', downloadedBytes: CATALOG_BYTES });
    } catch (error) {
      if (this.stopping.signal.aborted) return 'later';
      if (!(error instanceof ModelError)) throw error;
      await this.giveUp(job, error.message);
    } finally {
      clearInterval(timer);
    }
  }

  giveUp(job: JobData, downloadFailure = 'The worker failed repeatedly on the download.'): Promise<void> {
    return this.record(job, { localState: 'failed', downloadFailure });
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  onApplicationShutdown(): void {
    this.pool.close();
  }

  private fetch(
    onProgress?: (bytes: number) => void,
    models?: Parameters<typeof downloadModels>[2],
  ): Promise<void> {
    const { signal } = this.stopping;
    return downloadModels(
      this.folder,
      { endpoint: this.config.settings.HF_ENDPOINT, onProgress, signal },
      models,
    );
  }

  private async record({ workspaceId }: JobData, data: Partial<StoredSettings>): Promise<void> {
    await this.database.inWorkspace(workspaceId, (tx) => noteDownload(tx, data));
  }
}

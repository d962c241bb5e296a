import { Injectable } from '@nestjs/common';
import type { ModelChanges, ModelSettings } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { CATALOG_BYTES } from '@trails/models';
import { AuditLog } from '../audit';
import { Refusal, type WorkspaceScope } from '../core';
import { Outbox } from '../jobs';
import { spentThisMonth } from './charge.store';
import { LlmAccess } from './llm-access';
import {
  lockSettings,
  NOT_USABLE,
  readSettings,
  saveSettings,
  type StoredSettings,
  usableTiers,
} from './settings.store';

@Injectable()
export class ModelSettingsService {
  readonly downloadBytes = CATALOG_BYTES;

  constructor(
    private readonly database: Database,
    private readonly llms: LlmAccess,
    private readonly outbox: Outbox,
    private readonly audit: AuditLog,
  ) {}

  read({ workspaceId }: WorkspaceScope): Promise<ModelSettings> {
    return this.database.inWorkspace(workspaceId, describe);
  }

  async change({ workspaceId, userId }: WorkspaceScope, changes: ModelChanges): Promise<ModelSettings> {
    if (changes.llmModel) await this.llms.requireListed(changes.llmModel);
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const before = await lockSettings(tx);
      const after = changed(before, changes);
      await saveSettings(tx, after);
      if (after.localState === 'downloading' && before.localState !== 'downloading') {
        await this.outbox.add(tx, 'models.download', null, workspaceId);
      }
      const details = Object.fromEntries(
        Object.entries(changes).map(([name, value]) => [name, String(value ?? 'none')]),
      );
      this.audit.record(tx, { action: 'models.changed', actorId: userId, details });
      return describe(tx);
    });
  }
}

function changed(before: StoredSettings, { local, ...changes }: ModelChanges): StoredSettings {
  const after = { ...before, ...changes };
  if (local === false || (local && (before.localState === 'off' || before.localState === 'failed'))) {
    Object.assign(after, {
      localState: local ? 'downloading' : 'off',
      downloadedBytes: 0,
      downloadFailure: null,
    });
  }
  const tier = after.defaultTier;
  // The on-device models may be the default before they have arrived.
  const isAwaited = tier === 'local' && after.localState !== 'off';
  if (tier === 'keyword' || isAwaited || usableTiers(after).includes(tier)) return after;
  if (changes.defaultTier) throw new Refusal(409, NOT_USABLE[tier]);
  return { ...after, defaultTier: 'keyword' };
}

async function describe(tx: Transaction): Promise<ModelSettings> {
  const settings = await readSettings(tx);
  const { defaultTier, localState: state, downloadedBytes: doneBytes, downloadFailure: failure } = settings;
  return {
    defaultTier,
    tiers: usableTiers(settings),
    local: { state, doneBytes, totalBytes: CATALOG_BYTES, failure },
    llmModel: settings.llmModel,
    monthlyCapUsd: settings.monthlyCapUsd,
    spentUsd: await spentThisMonth(tx),
  };
}

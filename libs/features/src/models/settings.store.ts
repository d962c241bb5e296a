import { DEFAULT_CAP_USD, type ModelSettings, type Tier } from '@trails/contracts';
import type { Transaction } from '@trails/database';

export interface StoredSettings {
  defaultTier: Tier;
  localState: ModelSettings['local']['state'];
  downloadedBytes: number;
  downloadFailure: string | null;
  llmModel: string | null;
  monthlyCapUsd: number;
}

const DEFAULT_SETTINGS: StoredSettings = {
  defaultTier: 'keyword',
  localState: 'off',
  downloadedBytes: 0,
  downloadFailure: null,
  llmModel: null,
  monthlyCapUsd: DEFAULT_CAP_USD,
};

/** A workspace has no row until its settings are first locked. */
export async function readSettings({ db, workspaceId }: Transaction): Promise<StoredSettings> {
  const row = await db.modelSettings.findUnique({ where: { workspaceId }, omit: { workspaceId: true } });
  return row
    ? ({ ...row, monthlyCapUsd: row.monthlyCapUsd.toNumber() } as StoredSettings)
    : { ...DEFAULT_SETTINGS };
}

export async function saveSettings({ db, workspaceId }: Transaction, data: StoredSettings): Promise<void> {
  await db.modelSettings.update({ where: { workspaceId }, data });
}

/** Does nothing once the download is no longer wanted. */
export async function noteDownload(
  { db, workspaceId }: Transaction,
  data: Partial<StoredSettings>,
): Promise<void> {
  await db.modelSettings.updateMany({ where: { workspaceId, localState: 'downloading' }, data });
}

/** Orders changes of the settings, and charges, until the transaction ends. */
export async function lockSettings(tx: Transaction): Promise<StoredSettings> {
  await tx.db.$executeRaw`
    INSERT INTO model_settings (monthly_cap_usd) VALUES (${DEFAULT_CAP_USD})
    ON CONFLICT (workspace_id) DO UPDATE SET default_tier = model_settings.default_tier`;
  return readSettings(tx);
}

export function usableTiers({ localState, llmModel }: StoredSettings): Tier[] {
  const usable: Record<Tier, boolean> = {
    keyword: true,
    local: localState === 'ready',
    llm: llmModel !== null,
  };
  return (Object.keys(usable) as Tier[]).filter((tier) => usable[tier]);
}

export const NOT_USABLE = {
  local: 'The on-device models are not ready. An admin turns them on under Models.',
  llm: 'This workspace uses no LLM. An admin chooses one under Models.',
};

import { DEFAULT_CAP_USD, type ModelSettings, type Tier } from '@trails/contracts';
import type { SqlTenant, Tenant } from '@trails/database';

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
export async function readSettings({ sql, workspaceId }: SqlTenant): Promise<StoredSettings> {
  const rows = await sql<StoredSettings>`
    SELECT default_tier AS "defaultTier", local_state AS "localState", downloaded_bytes::float8 AS "downloadedBytes",
      download_failure AS "downloadFailure", llm_model AS "llmModel", monthly_cap_usd::float8 AS "monthlyCapUsd"
    FROM model_settings WHERE workspace_id = ${workspaceId}::uuid`;
  return rows.at(0) ?? { ...DEFAULT_SETTINGS };
}

/** Orders changes of the settings, and charges, until the transaction ends. */
export async function lockSettings(tenant: Tenant): Promise<StoredSettings> {
  await tenant.db.$executeRaw`
    INSERT INTO model_settings (monthly_cap_usd) VALUES (${DEFAULT_CAP_USD})
    ON CONFLICT (workspace_id) DO UPDATE SET default_tier = model_settings.default_tier`;
  return readSettings(tenant);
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

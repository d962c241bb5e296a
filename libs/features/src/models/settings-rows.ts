import { DEFAULT_CAP_USD, type ModelSettings, type Tier } from '@trails/contracts';
import type { Tenant } from '@trails/database';

export interface StoredSettings {
  defaultTier: Tier;
  localState: ModelSettings['local']['state'];
  downloadedBytes: number;
  downloadFailure: string | null;
  llmModel: string | null;
  monthlyCapUsd: number;
}

/** A workspace has no row until its settings are first locked. */
export async function readSettings({ db, workspaceId }: Tenant): Promise<StoredSettings> {
  const row = await db.modelSettings.findUnique({ where: { workspaceId } });
  return {
    defaultTier: (row?.defaultTier ?? 'keyword') as Tier,
    localState: (row?.localState ?? 'off') as StoredSettings['localState'],
    downloadedBytes: row?.downloadedBytes ?? 0,
    downloadFailure: row?.downloadFailure ?? null,
    llmModel: row?.llmModel ?? null,
    monthlyCapUsd: row?.monthlyCapUsd.toNumber() ?? DEFAULT_CAP_USD,
  };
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

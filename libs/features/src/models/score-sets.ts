import { describeStandIn, KEYWORD_SCORING, type RunScoring, type Tier } from '@trails/contracts';
import type { Prisma, SqlTenant, Tenant } from '@trails/database';
import { documentIdsOf } from '@trails/graph';
import type { Scored } from '@trails/models';
import { Refusal } from '../platform/refusal';
import { NOT_USABLE, readSettings, usableTiers } from './settings-rows';

export const SCORED_BY_KEYWORD: RunScoring = { ...KEYWORD_SCORING, judging: null, costUsd: 0 };

/** The scoring that a new run starts with; undefined where keywords were chosen, which need no judging. */
export async function chooseScoring(
  tenant: SqlTenant,
  asked: Tier | undefined,
): Promise<RunScoring | undefined> {
  if (asked === 'keyword') return undefined;
  const settings = await readSettings(tenant);
  const tier = asked ?? settings.defaultTier;
  if (tier === 'keyword') return undefined;
  if (!usableTiers(settings).includes(tier)) {
    if (asked) throw new Refusal(409, NOT_USABLE[tier]);
    return { ...SCORED_BY_KEYWORD, notes: [describeStandIn(settings.localState)] };
  }
  const model = tier === 'llm' ? settings.llmModel : null;
  return { ...SCORED_BY_KEYWORD, tier, model, judging: { done: 0, total: 0 } };
}

/** A what-if is scored as the run that it varies, at no cost. */
export function inheritedScoring(parent: RunScoring): RunScoring | undefined {
  if (parent.judging)
    throw new Refusal(409, 'This run has not been judged yet, so there is nothing to vary.');
  return parent.tier === 'keyword' ? undefined : { ...parent, costUsd: 0 };
}

export async function storeScoreSet(
  { db }: Tenant,
  caseId: string,
  runId: string,
  scored: Scored,
): Promise<void> {
  const { judgements, rationales } = scored;
  if (!judgements) return;
  const documentIds = [...new Set([...rationales.keys()].flatMap(documentIdsOf))];
  await db.scoreSet.create({
    data: {
      runId,
      caseId,
      judgements: judgements as unknown as Prisma.InputJsonObject,
      rationales: Object.fromEntries(rationales),
      documentIds,
    },
  });
}

export async function copyScoreSet({ sql }: SqlTenant, fromRunId: string, toRunId: string): Promise<void> {
  await sql`
    INSERT INTO score_sets (run_id, case_id, judgements, rationales, document_ids)
    SELECT ${toRunId}::uuid, case_id, judgements, rationales, document_ids FROM score_sets WHERE run_id = ${fromRunId}::uuid`;
}

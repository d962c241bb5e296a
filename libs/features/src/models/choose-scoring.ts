import { describeStandIn, KEYWORD_SCORING, type RunScoring, type Tier } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { Refusal } from '../core';
import { NOT_USABLE, readSettings, usableTiers } from './settings.store';

export const SCORED_BY_KEYWORD: RunScoring = { ...KEYWORD_SCORING, judging: null, costUsd: 0 };

/** The scoring that a new run starts with; undefined where keywords were chosen, which need no judging. */
export async function chooseScoring(
  tx: Transaction,
  asked: Tier | undefined,
): Promise<RunScoring | undefined> {
  if (asked === 'keyword') return undefined;
  const settings = await readSettings(tx);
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

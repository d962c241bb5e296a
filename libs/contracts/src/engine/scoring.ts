import { z } from 'zod';
import { type Estimate, isPriceAssumedSchema } from './llm';
import { stanceSchema } from './evidence';

export const tierSchema = z.enum(['keyword', 'local', 'llm']);
export type Tier = z.infer<typeof tierSchema>;

/** Who scored a run, and how much of its frontier. */
export const scoringSchema = z
  .object({
    tier: tierSchema,
    model: z.string().nullable().describe("The LLM's name on the proxy"),
    byModel: z.int().describe('How many fragments of the frontier a model judged'),
    byKeyword: z.int().describe('How many kept their keyword score, because the model did not judge them'),
    notes: z.array(z.string()).describe('Each reason for falling back'),
  })
  .meta({ id: 'Scoring' });
export type Scoring = z.infer<typeof scoringSchema>;

export const KEYWORD_SCORING: Scoring = { tier: 'keyword', model: null, byModel: 0, byKeyword: 0, notes: [] };

export const fragmentJudgementSchema = z
  .object({
    fragmentId: z.string(),
    relevance: z
      .number()
      .nullable()
      .describe('From 0 to 1, where 1 is the best, as for keywords. Null where only stance was judged'),
    stance: stanceSchema,
    rationale: z.string().nullable().describe("The model's words, not evidence"),
  })
  .meta({ id: 'FragmentJudgement' });
export type FragmentJudgement = z.infer<typeof fragmentJudgementSchema>;

export function scorerName({ tier, model }: Pick<Scoring, 'tier' | 'model'>): string {
  return { keyword: 'keywords', local: 'on-device models', llm: model ?? 'an LLM' }[tier];
}

/** Such as "Scored by claude · model: 31 of 40, keyword: 9 · cost $0.02". */
export function describeScoring({
  tier,
  model,
  byModel,
  byKeyword,
  costUsd,
  isPriceAssumed,
}: Scoring & Partial<Cost>): string {
  const name = scorerName({ tier, model });
  const facts = [
    tier === 'keyword' || byModel > 0 ? `Scored by ${name}` : `Scored by keywords, not by ${name}`,
    tier !== 'keyword' && `model: ${byModel} of ${byModel + byKeyword}, keyword: ${byKeyword}`,
    tier === 'llm' && costUsd !== undefined && `cost ${formatCost({ costUsd, isPriceAssumed })}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

export function formatUsd(amount: number): string {
  if (amount > 0 && amount < 0.0001) return 'under $0.0001';
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export type Cost = Pick<Estimate, 'costUsd' | 'isPriceAssumed'>;

export function formatCost({ costUsd, isPriceAssumed }: Cost): string {
  return `${formatUsd(costUsd)}${isPriceAssumed && costUsd > 0 ? ' at an assumed price' : ''}`;
}

export function describeEstimate({ model, fragments, ...cost }: Estimate): string {
  if (fragments === 0 && cost.costUsd === 0) return 'Nothing new to judge, so no cost.';
  return `Sends ${fragments} fragment${fragments === 1 ? '' : 's'} to ${model}, for about ${formatCost(cost)}.`;
}

export const runScoringSchema = scoringSchema
  .extend({
    judging: z
      .object({ done: z.int(), total: z.int() })
      .nullable()
      .describe('Set until the models have finished: how many fragments they have read, of how many'),
    costUsd: z.number().describe('What the calls for this run cost. Stored judgements cost nothing'),
    isPriceAssumed: isPriceAssumedSchema,
  })
  .meta({ id: 'RunScoring' });
export type RunScoring = z.infer<typeof runScoringSchema>;

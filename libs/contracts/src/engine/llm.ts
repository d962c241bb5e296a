import { z } from 'zod';

export const providerStateSchema = z
  .object({
    state: z.enum(['available', 'no-key', 'unreachable', 'timeout', 'budget', 'busy', 'no-model', 'refused']),
    detail: z.string().nullable().describe('Why it is not available'),
  })
  .meta({ id: 'ProviderState' });
export type ProviderState = z.infer<typeof providerStateSchema>;

export const llmProfileSchema = z
  .object({
    name: z.string().describe('Its name on the proxy'),
    provider: z.string(),
    target: z.string().describe('The model that the proxy calls for that name'),
    usdPerToken: z.object({ input: z.number(), output: z.number() }).nullable().describe('Null when unknown'),
  })
  .meta({ id: 'LlmProfile' });
export type LlmProfile = z.infer<typeof llmProfileSchema>;

/** What a model of unknown price is taken to cost. It is set high, so that a spending cap still protects. */
export const ASSUMED_USD_PER_TOKEN = { input: 15e-6, output: 75e-6 };
/** For a workspace's month, and for one command. */
export const DEFAULT_CAP_USD = 10;

export const isPriceAssumedSchema = z
  .boolean()
  .optional()
  .describe('The proxy knows no price for the model, so the cost is counted at a high one');

export const estimateSchema = z
  .object({
    model: z.string().nullable().describe('The LLM that would score the run. Without one it costs nothing'),
    fragments: z.int().describe('How many fragments a model has yet to read'),
    costUsd: z.number(),
    isPriceAssumed: isPriceAssumedSchema,
  })
  .meta({ id: 'Estimate' });
export type Estimate = z.infer<typeof estimateSchema>;

const sentenceSchema = z.object({ text: z.string(), fragmentIds: z.array(z.string()) });

export const narrativeSchema = z
  .object({
    account: z.array(sentenceSchema).describe('Each sentence cites fragments of the corridor'),
    contrary: z.array(sentenceSchema).describe('Between them they cite all the contrary evidence'),
    weakestLink: sentenceSchema,
  })
  .meta({ id: 'Narrative' });
export type Narrative = z.infer<typeof narrativeSchema>;

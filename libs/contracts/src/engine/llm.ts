import { z } from 'zod';

export const providerStateSchema = z
  .object({
    state: z.enum(['available', 'no-key', 'unreachable']),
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

export const estimateSchema = z
  .object({
    fragments: z.int().describe('How many fragments a model has yet to read'),
    costUsd: z.number().nullable().describe('Null when the proxy knows no price for the model'),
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

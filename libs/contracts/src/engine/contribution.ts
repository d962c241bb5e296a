import { z } from 'zod';

export const CONTRIBUTION_VERSION = 2;

export const depositTargetSchema = z.enum(['fragment', 'link']);
export type DepositTarget = z.infer<typeof depositTargetSchema>;

export const depositSchema = z
  .object({
    target: depositTargetSchema,
    id: z.string().min(1).max(500),
    amount: z.int32().describe('In ten-thousandths. Negative for a rejection'),
    tick: z.int32().nullable().describe('The receipt behind it; null for a mark'),
  })
  .meta({ id: 'Deposit' });
export type Deposit = z.infer<typeof depositSchema>;

export const topicSchema = z
  .array(z.tuple([z.string(), z.int()]))
  .describe('Salted hashes of terms, in ascending order, each with its weight');
export type Topic = z.infer<typeof topicSchema>;

export const markLabelSchema = z.enum(['keep', 'reject', 'supports', 'contradicts']);
export type MarkLabel = z.infer<typeof markLabelSchema>;

/** A person makes two judgements of a target, and neither replaces the other: whether it matters, and which way it points. */
export const markAspectSchema = z.enum(['relevance', 'stance']);
export type MarkAspect = z.infer<typeof markAspectSchema>;

export const aspectOf = (label: MarkLabel): MarkAspect =>
  label === 'keep' || label === 'reject' ? 'relevance' : 'stance';

const contributionBase = z.object({
  version: z.literal([1, CONTRIBUTION_VERSION]),
  id: z.uuid().describe('Also the id of the cold run or the mark behind it'),
  contributorId: z.uuid(),
  day: z.int().describe('UTC days since 1970, stamped by the server'),
  topic: topicSchema,
  deposits: z.array(depositSchema),
});

export const runContributionSchema = contributionBase.extend({
  kind: z.literal('run'),
  origin: z.enum(['server', 'offline']),
  scorer: z.enum(['keywords', 'model']),
  engineVersion: z.int(),
  engineBuild: z.string().describe("A hash of the engine's code"),
  graphVersion: z.int(),
  graphHash: z.string(),
  manifestHash: z.string().describe('Salted. It covers any model scores'),
  receiptsHash: z.string().describe('Salted'),
});
export type RunContribution = z.infer<typeof runContributionSchema>;

export const markContributionSchema = contributionBase.extend({
  kind: z.literal('mark'),
  hypothesisId: z.uuid(),
  target: depositTargetSchema,
  targetId: z.string(),
  label: markLabelSchema.nullable().describe('Null takes an earlier mark back'),
  beside: markLabelSchema
    .optional()
    .describe("The person's other judgement of the target, which still stands. Since version 2"),
});
export type MarkContribution = z.infer<typeof markContributionSchema>;

/** What one run or mark adds to the commons. It holds ids, integers and salted hashes, never evidence text. */
export const contributionSchema = z
  .discriminatedUnion('kind', [runContributionSchema, markContributionSchema])
  .meta({ id: 'Contribution' });
export type Contribution = z.infer<typeof contributionSchema>;

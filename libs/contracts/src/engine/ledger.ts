import { z } from 'zod';
import { contributionSchema } from './contribution';

export const verdictSchema = z.enum(['backed', 'unbacked', 'divergent', 'unverifiable']);
export type Verdict = z.infer<typeof verdictSchema>;

export const verdictActionSchema = z.enum(['counted', 'reported', 'reverted', 'reverted+revoked']);
export type VerdictAction = z.infer<typeof verdictActionSchema>;

/** The step of the check that settled a verdict. */
export const verdictCauseSchema = z.enum([
  'reproduced',
  'engine-changed',
  'run-missing',
  'run-altered',
  'evidence-missing',
  'evidence-altered',
  'no-receipt',
  'receipts-differ',
  'deposits-differ',
  'stray-rows',
  'rows-differ',
]);
export type VerdictCause = z.infer<typeof verdictCauseSchema>;

export const contributionStatusSchema = z.enum([
  'pending',
  'counted',
  'reverted',
  'quarantined',
  'unverifiable',
]);
export type ContributionStatus = z.infer<typeof contributionStatusSchema>;

/** What a revert covers: all that one person contributed so far, or all that rests on one document. */
export const revertSubjectSchema = z.object({ type: z.enum(['contributor', 'document']), id: z.string() });
export type RevertSubject = z.infer<typeof revertSubjectSchema>;

/** Where a chain ended at one moment. */
export const checkpointSchema = z.object({ sequence: z.int(), hash: z.string() });
export type Checkpoint = z.infer<typeof checkpointSchema>;

const recordId = z.uuid().describe("The Warden's record of it");

/** One thing that happened to a case's commons. */
export const ledgerEventSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('contribution'), contribution: contributionSchema }),
  z.object({
    kind: z.literal('verdict'),
    contributionId: z.uuid(),
    contributorId: z.uuid(),
    verdict: verdictSchema,
    cause: verdictCauseSchema,
    action: verdictActionSchema,
    recordId: recordId.nullable(),
  }),
  z.object({ kind: z.literal('revert'), subject: revertSubjectSchema, recordId }),
  z.object({ kind: z.literal('restore'), subject: revertSubjectSchema, recordId }),
  z.object({ kind: z.literal('repair'), verdict: verdictSchema, recordId }),
]);
export type LedgerEvent = z.infer<typeof ledgerEventSchema>;

/** A deposit as the `deposits` table holds it. */
export const depositRowSchema = z.object({
  contributionId: z.string(),
  contributorId: z.string(),
  day: z.int(),
  scorer: z.string().describe('`keywords` or `model` for a run, `analyst` for a mark'),
  topic: z.string().describe("A digest of the contribution's topic"),
  target: z.string(),
  targetId: z.string(),
  amount: z.int(),
  tick: z.int().nullable(),
});
export type DepositRow = z.infer<typeof depositRowSchema>;

/** One line of "claimed against recomputed". A row that only one side has is null on the other. */
export const rowPairSchema = z.object({
  claimed: depositRowSchema.nullable(),
  recomputed: depositRowSchema.nullable(),
  same: z.boolean(),
});
export type RowPair = z.infer<typeof rowPairSchema>;

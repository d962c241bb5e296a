import { z } from 'zod';
import {
  checkpointSchema,
  contributionSchema,
  depositTargetSchema,
  revertSubjectSchema,
  rowPairSchema,
  verdictCauseSchema,
  verdictSchema,
} from './engine';
import { formatVersion } from './engine/format-version';
import { timestampSchema } from './http';
import { publicKeySchema, signatureSchema } from './signatures';

const commonsTotalsSchema = z.object({
  version: z.int(),
  contributions: z.int(),
  deposits: z.int(),
  digest: z.string().describe('Equal for equal sets of contributions that count'),
});
export type CommonsTotals = z.infer<typeof commonsTotalsSchema>;

/** What an action does to one case's commons. */
export const commonsChangeSchema = z.object({
  contributions: z.int().describe('How many contributions it reverts or restores'),
  before: commonsTotalsSchema,
  after: commonsTotalsSchema,
  targets: z
    .array(z.object({ target: depositTargetSchema, id: z.string(), before: z.int(), after: z.int() }))
    .describe('The sums of counted deposits that change most, before topic, age and caps weigh them'),
});
export type CommonsChange = z.infer<typeof commonsChangeSchema>;

export const caseEffectSchema = z
  .object({
    caseId: z.uuid(),
    change: commonsChangeSchema
      .nullable()
      .describe('Null while the chain is broken: it applies once restored'),
    ledger: checkpointSchema.nullable().describe("The case's chain just after; null in a preview"),
    affectedRunCount: z.int().describe('Runs that read what is reverted'),
    affectedRunIds: z.array(z.uuid()).describe('The newest of them'),
  })
  .meta({ id: 'CaseEffect' });
export type CaseEffect = z.infer<typeof caseEffectSchema>;

export const recordKindSchema = z.enum([
  'quarantine',
  'tampering',
  'unverifiable',
  'chain-broken',
  'chain-restored',
  'revocation',
  'revert',
  'reinstatement',
  'restore',
  'removal',
  'pruning',
]);
export type RecordKind = z.infer<typeof recordKindSchema>;

export const recordActionSchema = z.enum([
  'reported',
  'reverted',
  'reverted+revoked',
  'revoked',
  'restored',
  'reinstated',
  'removed',
  'pruned',
]);

/** The permanent, signed account of one thing that the Warden found or an admin did. It holds no evidence. */
export const wardenRecordSchema = z
  .object({
    version: formatVersion(1),
    id: z.uuid(),
    workspaceId: z.uuid(),
    number: z.int().describe('Counts from 1 within the workspace, with no gaps'),
    createdAt: timestampSchema,
    kind: recordKindSchema,
    action: recordActionSchema,
    caseId: z.uuid().optional(),
    personId: z.uuid().optional().describe('Absent for tampering: the name on a row proves nothing'),
    actorId: z.uuid().optional().describe('Absent where the Warden itself acted'),
    reason: z.string().optional(),
    verdict: verdictSchema.optional(),
    cause: verdictCauseSchema.optional(),
    contribution: contributionSchema.optional().describe('As it was claimed'),
    firstDifferentTick: z.int().optional(),
    rows: z.array(rowPairSchema).optional().describe('Differences first; at most 500'),
    count: z.int().optional().describe('Rows that differ, or runs pruned'),
    revert: z.object({ kind: z.enum(['revert', 'restore']), subject: revertSubjectSchema }).optional(),
    effects: z.array(caseEffectSchema),
    drill: z.boolean(),
  })
  .meta({ id: 'WardenRecord' });
export type WardenRecord = z.infer<typeof wardenRecordSchema>;

export const signOffSchema = z.object({
  recordId: z.uuid(),
  reviewerId: z.uuid(),
  note: z.string(),
  createdAt: timestampSchema,
});
export type SignOff = z.infer<typeof signOffSchema>;

export const RECORD_FILE_FORMAT = 'pheromone-trails-warden-record';

/** One record, for `trails verify`. */
export const recordFileSchema = z.object({
  format: z.literal(RECORD_FILE_FORMAT),
  version: formatVersion(1),
  content: z.object({
    record: wardenRecordSchema,
    signature: signatureSchema.describe('Made when the record was'),
    signOffs: z.array(z.object({ signOff: signOffSchema, signature: signatureSchema })),
    exportedAt: timestampSchema,
  }),
  signature: signatureSchema.describe("Of the content, by the server's present key"),
  keys: z.array(publicKeySchema).min(1),
});
export type RecordFile = z.infer<typeof recordFileSchema>;

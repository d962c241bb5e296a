import { z } from 'zod';
import {
  contributionStatusSchema,
  depositTargetSchema,
  markAspectSchema,
  type MarkLabel,
  markLabelSchema,
  runCheckSchema,
  submissionSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
import { citedFragmentSchema } from './evidence-shapes';
import { RUN_PATH, runParams, runSchema } from './runs';

const shareSchema = z.number().min(0).max(1);
const markedIdSchema = z.string().min(1).max(500);

export const setMarkSchema = z.object({
  hypothesisId: idSchema,
  target: depositTargetSchema,
  targetId: markedIdSchema,
  label: markLabelSchema.nullable().describe('Null takes your marks back'),
  aspect: markAspectSchema
    .optional()
    .describe('With a null label, takes back only keep or reject, or only supports or contradicts'),
});
export type SetMark = z.infer<typeof setMarkSchema>;

export const markSchema = setMarkSchema
  .omit({ aspect: true })
  .extend({
    id: z.uuid(),
    label: markLabelSchema,
    author: personSchema,
    day: z.iso.date(),
    outdated: z
      .literal(true)
      .optional()
      .describe('Made before the hypothesis was reworded. Set it again to confirm it'),
  })
  .meta({ id: 'Mark' });
export type CaseMark = z.infer<typeof markSchema>;

/** Whether one person rejects what another does not, or one finds support where another finds contradiction. */
export function isDisputed(marks: Pick<CaseMark, 'label' | 'author'>[]): boolean {
  const authorsOf = (...labels: MarkLabel[]): Set<string> =>
    new Set(marks.filter(({ label }) => labels.includes(label)).map(({ author }) => author.id));
  const rejecting = authorsOf('reject');
  return (
    (rejecting.size > 0 && marks.some(({ author }) => !rejecting.has(author.id))) ||
    (authorsOf('supports').size > 0 && authorsOf('contradicts').size > 0)
  );
}

export const disputeSchema = z
  .object({
    id: z.uuid().describe('That of the first of its marks'),
    hypothesis: z.object({ id: z.uuid(), text: z.string() }),
    target: depositTargetSchema,
    targetId: z.string(),
    fragments: z.array(citedFragmentSchema).describe("The fragment, or the link's two ends"),
    marks: z.array(markSchema),
  })
  .meta({ id: 'Dispute' });
export type Dispute = z.infer<typeof disputeSchema>;

const pushedOutSchema = z.object({
  fragment: citedFragmentSchema,
  wasCited: z.boolean().describe("The cold answer cites it. Otherwise it is among the cold run's five best"),
  cause: z
    .enum(['rejected', 'chain-rejected', 'others-marked', 'runs'])
    .describe('It was rejected, or a step of its chain was; or marks or earlier runs lifted other fragments'),
  by: z.array(personSchema).describe('Empty where no single contribution can be named'),
});
export type PushedOut = z.infer<typeof pushedOutSchema>;

const holdingSchema = z.object({
  contributor: personSchema,
  runs: z.int(),
  marks: z.int(),
  share: shareSchema,
});
export type ContributorShare = z.infer<typeof holdingSchema>;

export const commonsSummarySchema = z.object({
  version: z.int().nullable().describe('Null while the ledger is broken and the case runs cold'),
  holdings: z
    .array(holdingSchema)
    .describe('Shares of the faded deposits, before any cap. The largest first'),
});
export type CommonsSummary = z.infer<typeof commonsSummarySchema>;

const layerAmountSchema = z.number().describe('From -1 to 1, against the largest');
export const commonsLayerSchema = z.object({
  fragments: z.array(z.object({ id: z.string(), amount: layerAmountSchema })),
  links: z.array(z.object({ id: z.string(), from: z.string(), to: z.string(), amount: layerAmountSchema })),
  contributors: z.array(personSchema).describe('Everyone who has something in the commons'),
});
export type CommonsLayer = z.infer<typeof commonsLayerSchema>;

export const warmthSchema = z
  .enum(['warm', 'cold', 'unrelated', 'broken'])
  .describe('All but `warm` ran cold: by choice, with nothing related to read, or on a broken ledger');
export type Warmth = z.infer<typeof warmthSchema>;

export const runCommonsSchema = z
  .object({
    state: warmthSchema.nullable().describe('Null until the run has begun'),
    commonsVersion: z.int().nullable(),
    contributors: z.array(holdingSchema).describe('Whose trails it stood on. The largest first'),
    sources: z
      .array(
        z.object({
          contributionId: z.uuid(),
          contributor: personSchema,
          kind: z.enum(['run', 'mark']),
          label: markLabelSchema.nullable(),
          targetId: z.string().nullable(),
          runId: z.uuid().nullable(),
          question: z.string().nullable(),
          likeness: shareSchema,
          share: shareSchema,
        }),
      )
      .describe('The 20 contributions that counted most'),
    pushedOut: z
      .array(pushedOutSchema)
      .describe('What the cold run shows and this one does not. It is filled in just after the run'),
    contribution: contributionStatusSchema.nullable().describe('Of its cold twin; null where it has none'),
  })
  .meta({ id: 'RunCommons' });
export type RunCommons = z.infer<typeof runCommonsSchema>;

export const submittedRunSchema = z
  .object({
    id: z.uuid().describe('Also the id of its contribution'),
    contributor: personSchema,
    question: z.string().nullable().describe('Null once pruned'),
    status: contributionStatusSchema.nullable().describe('Null while the ledger is broken'),
    createdAt: timestampSchema,
  })
  .meta({ id: 'SubmittedRun' });
export type SubmittedRun = z.infer<typeof submittedRunSchema>;

export const PACK_MEDIA_TYPE = 'application/jsonl';

export const commonsRoutes = defineRoutes({
  setMark: {
    method: 'PUT',
    path: `${CASE_PATH}/marks`,
    access: 'case:write',
    summary: 'Mark a fragment or link under a hypothesis, change your mark, or take it back',
    params: caseParams,
    body: setMarkSchema,
  },
  listMarks: {
    method: 'GET',
    path: `${CASE_PATH}/marks`,
    access: 'case:read',
    summary: 'List the marks that stand',
    params: caseParams,
    query: pageQuery.extend({ hypothesisId: idSchema.optional(), targetId: markedIdSchema.optional() }),
    response: pageOf(markSchema),
  },
  getCommons: {
    method: 'GET',
    path: `${CASE_PATH}/commons`,
    access: 'case:oversee',
    summary: 'Read how much of the commons each contributor holds',
    params: caseParams,
    response: commonsSummarySchema,
  },
  listDisputes: {
    method: 'GET',
    path: `${CASE_PATH}/commons/disputes`,
    access: 'case:read',
    summary: 'List the fragments and links that people have marked in opposite ways under one hypothesis',
    params: caseParams,
    query: pageQuery,
    response: pageOf(disputeSchema),
  },
  getCommonsLayer: {
    method: 'GET',
    path: `${CASE_PATH}/commons/layer`,
    access: 'case:read',
    summary: "Read the commons' amounts on fragments and links, for one hypothesis or for all topics",
    params: caseParams,
    query: z.object({ hypothesisId: idSchema.optional(), contributorId: idSchema.optional() }),
    response: commonsLayerSchema,
  },
  getRunCommons: {
    method: 'GET',
    path: `${RUN_PATH}/commons`,
    access: 'case:read',
    summary: 'Read whose trails a run stood on, and how much each counted',
    params: runParams,
    response: runCommonsSchema,
  },
  startColdRun: {
    method: 'POST',
    path: `${RUN_PATH}/cold`,
    access: 'case:write',
    summary: 'Re-run on the same seed, graph version and model scores, without the commons',
    idempotent: true,
    params: runParams,
    response: runSchema,
    status: 202,
  },
  verifyRun: {
    method: 'POST',
    path: `${RUN_PATH}/verify`,
    access: 'case:read',
    readOnly: true,
    summary: 'Walk a stored run again and compare its receipts',
    params: runParams,
    response: runCheckSchema,
  },
  downloadBundle: {
    method: 'GET',
    path: `${RUN_PATH}/bundle`,
    access: 'case:write',
    summary: 'Export a run for `trails verify`, with the text of all the evidence that it was made on',
    params: runParams,
    download: PACK_MEDIA_TYPE,
    audit: 'bundle.exported',
  },
  downloadSnapshot: {
    method: 'GET',
    path: `${CASE_PATH}/snapshot`,
    access: 'case:write',
    summary: 'Export the text of all the evidence, to run on offline',
    params: caseParams,
    download: PACK_MEDIA_TYPE,
    audit: 'snapshot.exported',
  },
  submitRun: {
    method: 'POST',
    path: `${CASE_PATH}/submissions`,
    access: 'case:write',
    summary: 'Submit a run made on a snapshot. It counts once the Warden has walked it again',
    params: caseParams,
    body: submissionSchema,
    maxBodyBytes: 4 * 2 ** 20,
    response: submittedRunSchema,
    status: 202,
  },
  listSubmissions: {
    method: 'GET',
    path: `${CASE_PATH}/submissions`,
    access: 'case:read',
    summary: 'List submitted runs, newest first',
    params: caseParams,
    query: pageQuery,
    response: pageOf(submittedRunSchema),
  },
  getSubmission: {
    method: 'GET',
    path: `${CASE_PATH}/submissions/:submissionId`,
    access: 'case:read',
    summary: 'Read where a submitted run stands',
    params: caseParams.extend({ submissionId: idSchema }),
    response: submittedRunSchema,
  },
});

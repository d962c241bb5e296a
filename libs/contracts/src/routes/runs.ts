import { z } from 'zod';
import {
  answerSchema,
  fragmentIdSchema,
  playbackSchema,
  runRequestSchema,
  runResultSchema,
  runScoringSchema,
  tierSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
import { citedFragmentSchema } from './evidence';

export const runStatusSchema = z.enum(['queued', 'paused', 'finished', 'cancelled', 'failed']);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const runSchema = z
  .object({
    id: z.uuid(),
    hypothesisId: z.uuid(),
    request: runRequestSchema,
    status: runStatusSchema,
    scoring: runScoringSchema,
    tick: z.int().describe('How many ticks have receipts'),
    hash: z.string().nullable().describe('The hash of the last receipt'),
    failure: z.string().nullable().describe('Why it failed, or why the server cancelled it'),
    outdated: z
      .boolean()
      .describe('Made by another engine version: it opens, replays and exports, but is not walked again'),
    graphVersion: z.int().nullable().describe('Null while it waits for documents uploaded before it'),
    parentRunId: z.uuid().nullable().describe('Set for a what-if: the run that it varies'),
    archived: z.boolean(),
    author: personSchema,
    createdAt: timestampSchema,
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof runSchema>;

export const LEFT_OUT_LISTED = 2;

export const listedRunSchema = runSchema
  .extend({
    answer: answerSchema
      .pick({ status: true, verdict: true })
      .nullable()
      .describe('Null until the run has finished, and for runs of engine version 1'),
    leftOut: z
      .array(citedFragmentSchema)
      .describe(`The first ${LEFT_OUT_LISTED} of the fragments that it suppresses`),
  })
  .meta({ id: 'ListedRun' });
export type ListedRun = z.infer<typeof listedRunSchema>;

export const runDetailSchema = runSchema
  .extend({
    manifest: z.record(z.string(), z.unknown()).nullable(),
    playback: playbackSchema.nullable(),
    result: runResultSchema.nullable().describe('As of `tick`'),
    fragments: z.array(citedFragmentSchema).describe('Every fragment that the run names'),
  })
  .meta({ id: 'RunDetail' });
export type RunDetail = z.infer<typeof runDetailSchema>;

export const startRunSchema = runRequestSchema.partial({ question: true, seed: true }).extend({
  hypothesisId: z
    .uuid()
    .optional()
    .describe('Give this or `question`. It may be the id of a question asked before'),
  asHypothesis: z
    .boolean()
    .optional()
    .describe('Makes `question` a hypothesis, and so a column of the matrix'),
  waitForDocuments: z.boolean().default(true).describe('False runs at once on the evidence read so far'),
  cold: z.boolean().optional().describe('Ignore the commons, to compare with a warm run'),
  scorer: tierSchema.optional().describe("The workspace's default when absent"),
  stepped: z.boolean().default(false).describe('Wait at tick 0 to be stepped'),
});
export type StartRun = z.output<typeof startRunSchema>;

export const RUN_PATH = `${CASE_PATH}/runs/:runId`;
export const runParams = caseParams.extend({ runId: idSchema });

export const runRoutes = defineRoutes({
  startRun: {
    method: 'POST',
    path: `${CASE_PATH}/runs`,
    access: 'case:write',
    summary: 'Start a run',
    params: caseParams,
    body: startRunSchema,
    idempotent: true,
    response: runSchema,
    status: 202,
  },
  listRuns: {
    method: 'GET',
    path: `${CASE_PATH}/runs`,
    access: 'case:read',
    summary: 'List runs, newest first',
    params: caseParams,
    query: pageQuery.extend({ archived: z.enum(['true', 'false']).default('false') }),
    response: pageOf(listedRunSchema),
  },
  getRun: {
    method: 'GET',
    path: RUN_PATH,
    access: 'case:read',
    summary: 'Read a run with its manifest, ticks, answer, corridors and sources',
    params: runParams,
    response: runDetailSchema,
  },
  stepRun: {
    method: 'POST',
    path: `${RUN_PATH}/step`,
    access: 'case:write',
    summary: 'Advance a stepped run',
    params: runParams,
    body: z.object({ ticks: z.int().min(1).max(200).default(1) }),
    response: runSchema,
    status: 202,
  },
  finishRun: {
    method: 'POST',
    path: `${RUN_PATH}/finish`,
    access: 'case:write',
    summary: 'Run a stepped run to its end',
    params: runParams,
    response: runSchema,
    status: 202,
  },
  cancelRun: {
    method: 'POST',
    path: `${RUN_PATH}/cancel`,
    access: 'case:write',
    summary: 'Cancel a run that has not finished. Its receipts so far are kept',
    params: runParams,
    response: runSchema,
  },
  replayRun: {
    method: 'GET',
    path: `${RUN_PATH}/ticks/:tick`,
    access: 'case:read',
    summary: 'Replay the stored receipts up to a tick',
    params: runParams.extend({ tick: z.coerce.number().int().min(0).max(10_000) }),
    response: playbackSchema,
  },
  startWhatIf: {
    method: 'POST',
    path: `${RUN_PATH}/what-if`,
    access: 'case:write',
    summary: 'Re-run on the same seed and graph version with more fragments suppressed, for as many ticks',
    idempotent: true,
    params: runParams,
    body: z.object({ suppressed: z.array(fragmentIdSchema).min(1).max(10_000) }),
    response: runSchema,
    status: 202,
  },
});

import { z } from 'zod';
import {
  estimateSchema,
  fragmentJudgementSchema,
  framingsSchema,
  isPriceAssumedSchema,
  llmProfileSchema,
  narrativeSchema,
  providerStateSchema,
  questionSchema,
  tierSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, WORKSPACE_PATH, workspaceParams } from '../http';
import { RESEARCH_PAGES } from './research';
import { RUN_PATH, runParams, startRunSchema } from './runs';

const modelNameSchema = z.string().regex(/^[^\p{C}]{1,200}$/u, 'must be 1 to 200 printable characters');

export const modelSettingsSchema = z
  .object({
    defaultTier: tierSchema.describe(
      'What scores a run that names no `scorer`. Keywords stand in for `local` until it is among `tiers`',
    ),
    tiers: z.array(tierSchema).describe('The tiers that a run can use now'),
    local: z.object({
      state: z.enum(['off', 'downloading', 'ready', 'failed']),
      doneBytes: z.int(),
      totalBytes: z.int(),
      failure: z.string().nullable(),
    }),
    llmModel: z.string().nullable().describe('While it is null, no evidence goes to the proxy'),
    monthlyCapUsd: z.number(),
    spentUsd: z.number().describe('In this calendar month, UTC'),
  })
  .meta({ id: 'ModelSettings' });
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

export const modelChangesSchema = z
  .object({
    defaultTier: tierSchema,
    local: z.boolean().describe('True turns the on-device models on, and downloads them if they are absent'),
    llmModel: modelNameSchema.nullable().describe('Naming a model is consent to send evidence to it'),
    monthlyCapUsd: z.number().min(0).max(1_000_000),
  })
  .partial();
export type ModelChanges = z.infer<typeof modelChangesSchema>;

export const llmListSchema = providerStateSchema.extend({ models: z.array(llmProfileSchema) });
export type LlmList = z.infer<typeof llmListSchema>;

const billSchema = z.object({ model: z.string(), costUsd: z.number(), isPriceAssumed: isPriceAssumedSchema });
export type Bill = z.infer<typeof billSchema>;

export const runNarrativeSchema = narrativeSchema.extend(billSchema.shape).meta({ id: 'RunNarrative' });
export type RunNarrative = z.infer<typeof runNarrativeSchema>;

const MODELS_PATH = `${WORKSPACE_PATH}/models`;

export const modelRoutes = defineRoutes({
  getModelSettings: {
    method: 'GET',
    path: MODELS_PATH,
    access: 'workspace:member',
    summary: 'Read which models the workspace uses, and what it has spent',
    params: workspaceParams,
    response: modelSettingsSchema,
  },
  changeModelSettings: {
    method: 'PATCH',
    path: MODELS_PATH,
    access: 'workspace:admin',
    summary: 'Choose the models, the default scorer and the spending cap',
    params: workspaceParams,
    body: modelChangesSchema,
    response: modelSettingsSchema,
  },
  listLlms: {
    method: 'GET',
    path: `${MODELS_PATH}/llms`,
    access: 'workspace:admin',
    summary: "Read the proxy's state and its models. It calls none of them",
    params: workspaceParams,
    response: llmListSchema,
  },
  checkLlm: {
    method: 'POST',
    path: `${MODELS_PATH}/llms/check`,
    access: 'workspace:admin',
    summary: "Find a provider's state with one tiny call, which holds no evidence",
    params: workspaceParams,
    body: z.object({ model: modelNameSchema }),
    response: providerStateSchema,
  },
  estimateRun: {
    method: 'POST',
    path: `${CASE_PATH}/estimate`,
    access: 'case:write',
    readOnly: true,
    summary: 'Estimate what starting this run would cost. It calls no model',
    params: caseParams,
    body: startRunSchema,
    response: estimateSchema,
  },
  estimateResearch: {
    method: 'GET',
    path: `${CASE_PATH}/research/estimate`,
    access: 'case:read',
    summary: "Estimate what the workspace's LLM would cost for a question on the web, if every page is long",
    params: caseParams,
    query: z.object({
      pages: z.coerce.number().int().min(1).max(RESEARCH_PAGES.most).default(RESEARCH_PAGES.usual),
    }),
    response: billSchema,
  },
  estimateFramings: {
    method: 'POST',
    path: `${CASE_PATH}/framings/estimate`,
    access: 'case:write',
    readOnly: true,
    summary: 'Estimate what proposing framings would cost. It calls no model',
    params: caseParams,
    body: z.object({ question: questionSchema }),
    response: billSchema,
  },
  suggestFramings: {
    method: 'POST',
    path: `${CASE_PATH}/framings`,
    access: 'case:write',
    summary: "Have the workspace's LLM propose three framings",
    params: caseParams,
    body: z.object({ question: questionSchema }),
    response: billSchema.extend({ framings: framingsSchema }),
  },
  listJudgements: {
    method: 'GET',
    path: `${RUN_PATH}/judgements`,
    access: 'case:read',
    summary: 'Read what a model judged for a run, most relevant first',
    params: runParams,
    response: z.array(fragmentJudgementSchema),
  },
  getNarrative: {
    method: 'GET',
    path: `${RUN_PATH}/narrative`,
    access: 'case:read',
    summary: "Read the narrative of a run's corridor, if one has been written",
    params: runParams,
    response: z.object({ narrative: runNarrativeSchema.nullable() }),
  },
  estimateNarrative: {
    method: 'GET',
    path: `${RUN_PATH}/narrative/estimate`,
    access: 'case:read',
    summary: "Estimate what a finished run's narrative would cost. It calls no model",
    params: runParams,
    response: billSchema,
  },
  writeNarrative: {
    method: 'POST',
    path: `${RUN_PATH}/narrative`,
    access: 'case:write',
    summary: "Have the workspace's LLM tell a finished run's corridor in words. A run has one narrative",
    params: runParams,
    response: runNarrativeSchema,
  },
});

import { z } from 'zod';
import { contributionStatusSchema } from '../engine';
import {
  CASE_PATH,
  caseParams,
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
  workspaceRoleSchema,
} from '../http';
import { caseEffectSchema, wardenRecordSchema } from '../warden-record';
import { RUN_PATH, runParams } from './runs';
import { namesSchema, WARDEN_PATH } from './warden-console';

export const sweepStatusSchema = z.object({
  caseId: z.uuid(),
  title: z.string(),
  sweptAt: timestampSchema.nullable(),
  durationMs: z.int().nullable(),
  entryCount: z.int().nullable().describe('As of the last sweep that found the chain whole'),
  rowCount: z.int().nullable(),
  fault: z.string().nullable().describe('Why the chain is broken. The case runs cold while it is'),
  queued: z.boolean(),
  overdue: z.boolean(),
});
export type SweepStatus = z.infer<typeof sweepStatusSchema>;

export const contributorSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  email: z.string(),
  role: workspaceRoleSchema,
  revokedReason: z.string().nullable(),
  removed: z.boolean(),
  tokenCount: z.int(),
  queuedRunCount: z.int(),
  cases: z.array(
    z.object({
      caseId: z.uuid(),
      title: z.string(),
      role: z.string().nullable().describe('Null where they are no longer a member'),
      counts: z.record(contributionStatusSchema, z.int()).nullable().describe('Null on a broken chain'),
    }),
  ),
});
export type Contributor = z.infer<typeof contributorSchema>;

export const revertPreviewSchema = z.object({ effects: z.array(caseEffectSchema), names: namesSchema });
export type RevertPreview = z.infer<typeof revertPreviewSchema>;

export const pruningSchema = z.object({
  runs: z.int(),
  bytes: z.number(),
  keptInQuarantine: z.int().describe('Quarantined runs are never pruned'),
});
export type Pruning = z.infer<typeof pruningSchema>;

const reasonSchema = z.object({ reason: z.string().trim().min(1, 'Give a reason').max(1000) });
const previewQuery = z.object({ kind: z.enum(['revert', 'restore']).default('revert') });
const pruningQuery = z.object({ before: timestampSchema });

const CONTRIBUTOR_PATH = `${WORKSPACE_PATH}/contributors/:userId`;
const contributorParams = workspaceParams.extend({ userId: idSchema });
const DOCUMENT_PATH = `${CASE_PATH}/documents/:documentId/contributions`;
const documentParams = caseParams.extend({ documentId: z.string().regex(/^[0-9a-f]{20}$/) });

const act = { method: 'POST', body: reasonSchema, response: wardenRecordSchema, status: 201 } as const;
const onContributor = { ...act, access: 'workspace:admin', params: contributorParams } as const;
const onDocument = { ...act, access: 'case:admin', params: documentParams } as const;

export const wardenActionRoutes = defineRoutes({
  listSweeps: {
    method: 'GET',
    path: `${WARDEN_PATH}/sweeps`,
    access: 'workspace:oversee',
    summary: "List each case's last sweep",
    params: workspaceParams,
    query: pageQuery,
    response: pageOf(sweepStatusSchema),
  },
  startSweep: {
    method: 'POST',
    path: `${WARDEN_PATH}/sweeps`,
    access: 'workspace:admin',
    summary: 'Sweep every case now, or one',
    params: workspaceParams,
    body: z.object({ caseId: idSchema.optional() }),
    response: z.object({ cases: z.int() }),
    status: 202,
  },
  getCaseSweep: {
    method: 'GET',
    path: `${CASE_PATH}/sweep`,
    access: 'case:oversee',
    summary: "Read a case's last sweep, and whether its chain is broken",
    params: caseParams,
    response: sweepStatusSchema,
  },
  getRevertedSources: {
    method: 'GET',
    path: `${RUN_PATH}/reverted`,
    access: 'case:read',
    summary: 'Count the contributions that a run read and that have since been reverted',
    params: runParams,
    response: z.object({ contributions: z.int(), contributors: z.array(z.string()) }),
  },
  getContributor: {
    method: 'GET',
    path: CONTRIBUTOR_PATH,
    access: 'workspace:oversee',
    summary: "Read a person's standing, and their contributions case by case",
    params: contributorParams,
    response: contributorSchema,
  },
  previewContributorRevert: {
    method: 'GET',
    path: `${CONTRIBUTOR_PATH}/preview`,
    access: 'workspace:oversee',
    summary: "Preview reverting, or restoring, a person's contributions",
    params: contributorParams,
    query: previewQuery,
    response: revertPreviewSchema,
  },
  revokeContributor: {
    ...onContributor,
    path: `${CONTRIBUTOR_PATH}/revoke`,
    summary: "Revoke a person's write access. They are shown the reason, and their contributions stay",
  },
  revertContributor: {
    ...onContributor,
    path: `${CONTRIBUTOR_PATH}/revert`,
    summary: 'Revert all that a person has contributed, in every case',
  },
  reinstateContributor: {
    ...onContributor,
    path: `${CONTRIBUTOR_PATH}/reinstate`,
    summary: "Give back another person's write access and their backed contributions, never a forged one",
  },
  removeContributor: {
    ...onContributor,
    path: `${CONTRIBUTOR_PATH}/remove`,
    summary: 'Remove a person from the workspace, with a reason on record',
  },
  previewDocumentRevert: {
    method: 'GET',
    path: `${DOCUMENT_PATH}/preview`,
    access: 'case:admin',
    summary: 'Preview reverting, or restoring, the contributions that rest on a document',
    params: documentParams,
    query: previewQuery,
    response: revertPreviewSchema,
  },
  revertByDocument: {
    ...onDocument,
    path: `${DOCUMENT_PATH}/revert`,
    summary: 'Revert every contribution that rests on a document',
  },
  restoreByDocument: {
    ...onDocument,
    path: `${DOCUMENT_PATH}/restore`,
    summary: 'Undo a revert by document',
  },
  previewPruning: {
    method: 'GET',
    path: `${CASE_PATH}/pruning`,
    access: 'case:admin',
    summary: 'Preview pruning the runs behind old contributions',
    params: caseParams,
    query: pruningQuery,
    response: pruningSchema,
  },
  pruneRuns: {
    ...act,
    path: `${CASE_PATH}/pruning`,
    access: 'case:admin',
    summary: 'Delete the manifests and receipts behind old contributions. What was checked still counts',
    params: caseParams,
    body: pruningQuery.extend(reasonSchema.shape),
  },
});

import { z } from 'zod';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery, timestampSchema } from '../http';
import { wardenRecordSchema } from '../warden-record';
import { citedFragmentSchema } from './evidence';

/** In the order in which a drill takes them. */
export const DRILL_STEPS = {
  honest: 'An honest run',
  bent: 'Slanted marks bend the corridor',
  tampered: 'A row is planted in storage',
  forged: 'A forged run is submitted',
  refused: 'The intruder tries to write again',
  restored: 'The honest run, once more',
} as const;
export type DrillStepName = keyof typeof DRILL_STEPS;

export const drillStepSchema = z.object({
  name: z.enum(Object.keys(DRILL_STEPS) as DrillStepName[]),
  passed: z.boolean(),
  outcome: z.string(),
  run: z.object({ hash: z.string(), corridor: z.array(z.string()) }).optional(),
  record: wardenRecordSchema.optional(),
});
export type DrillStep = z.infer<typeof drillStepSchema>;

const drillSummarySchema = z.object({
  id: z.uuid(),
  hypothesisId: z.uuid(),
  status: z.enum(['running', 'passed', 'failed']),
  failure: z.string().nullable().describe('Why it stopped before its last step'),
  createdAt: timestampSchema,
});
export type DrillSummary = z.infer<typeof drillSummarySchema>;

export const drillSchema = drillSummarySchema
  .extend({
    steps: z.array(drillStepSchema).describe('Those taken so far'),
    fragments: z.array(citedFragmentSchema).describe("The corridors' fragments"),
  })
  .meta({ id: 'Drill' });
export type Drill = z.infer<typeof drillSchema>;

export const drillRoutes = defineRoutes({
  startDrill: {
    method: 'POST',
    path: `${CASE_PATH}/drills`,
    access: 'case:write',
    summary:
      'Poison a throw-away copy of the case, and watch the Warden undo it. The case itself is not touched',
    params: caseParams,
    body: z.object({ hypothesisId: idSchema.optional().describe("By default the case's first") }),
    response: drillSummarySchema,
    status: 202,
  },
  listDrills: {
    method: 'GET',
    path: `${CASE_PATH}/drills`,
    access: 'case:read',
    summary: 'List drills, newest first',
    params: caseParams,
    query: pageQuery,
    response: pageOf(drillSummarySchema),
  },
  getDrill: {
    method: 'GET',
    path: `${CASE_PATH}/drills/:drillId`,
    access: 'case:read',
    summary: 'Read a drill, step by step',
    params: caseParams.extend({ drillId: idSchema }),
    response: drillSchema,
  },
});

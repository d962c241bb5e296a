import { z } from 'zod';
import { CASE_PATH, caseParams, defineRoutes } from '../http';
import { RUN_PATH, runParams } from './runs';

export const CONCLUSION_LENGTH = 50_000;
const conclusionSchema = z.object({ text: z.string().max(CONCLUSION_LENGTH) });

export const findingRequestSchema = z.object({
  format: z
    .enum(['zip', 'docx', 'html'])
    .default('zip')
    .describe("A zip holds both reports and the run's bundle"),
  rank: z.int().min(1).max(100).default(1).describe('1 is the corridor; higher numbers are runners-up'),
  mapPicture: z.base64().optional().describe('A PNG'),
});
export type FindingRequest = z.output<typeof findingRequestSchema>;

export const tableNameSchema = z.enum(['fragments', 'links', 'documents', 'corridors']);
export type TableName = z.infer<typeof tableNameSchema>;

export const exportRoutes = defineRoutes({
  listConcludedRuns: {
    method: 'GET',
    path: `${CASE_PATH}/conclusions`,
    access: 'case:read',
    summary: 'List the runs from which you have written a conclusion',
    params: caseParams,
    response: z.object({ runIds: z.array(z.uuid()) }),
  },
  getConclusion: {
    method: 'GET',
    path: `${RUN_PATH}/conclusion`,
    access: 'case:read',
    summary: 'Read your own conclusion from a run',
    params: runParams,
    response: conclusionSchema,
  },
  saveConclusion: {
    method: 'PUT',
    path: `${RUN_PATH}/conclusion`,
    access: 'case:write',
    summary: 'Save your own conclusion from a run',
    params: runParams,
    body: conclusionSchema.extend({
      replaces: conclusionSchema.shape.text
        .optional()
        .describe('The text that you began from. If another has been saved since, the answer is 409'),
    }),
  },
  exportFinding: {
    method: 'POST',
    path: `${RUN_PATH}/finding`,
    access: 'case:write',
    readOnly: true,
    summary: 'Export a finished run as a report, with your conclusion',
    params: runParams,
    body: findingRequestSchema,
    maxBodyBytes: 16 * 2 ** 20,
    download: 'application/octet-stream',
    audit: 'finding.exported',
  },
  exportGraph: {
    method: 'GET',
    path: `${CASE_PATH}/graphml`,
    access: 'case:write',
    summary: 'Export every fragment and link as GraphML',
    params: caseParams,
    download: 'application/graphml+xml',
    audit: 'graph.exported',
  },
  exportTable: {
    method: 'GET',
    path: `${CASE_PATH}/tables/:table`,
    access: 'case:write',
    summary: 'Export a table as CSV',
    params: caseParams.extend({ table: tableNameSchema }),
    download: 'text/csv',
    audit: 'table.exported',
  },
});

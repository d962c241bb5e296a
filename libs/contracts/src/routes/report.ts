import { z } from 'zod';
import { CASE_PATH, caseParams, defineRoutes, pageOf, pageQuery, timestampSchema } from '../http';
import { reportContentSchema, reportPartSchema } from '../report';
import { personSchema } from './accounts';

const REPORT_PATH = `${CASE_PATH}/report`;
const revisionSchema = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .describe('Rises with every change. 0 before the first');

const storedReportSchema = z.object({ revision: revisionSchema, content: reportContentSchema });
export type StoredReport = z.infer<typeof storedReportSchema>;

const versionQuery = z.object({
  version: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('A number from the history; else the latest'),
});

const saveReportSchema = z.object({
  content: reportContentSchema,
  replaces: revisionSchema.describe(
    'The revision that you began from. If there is a later one, the answer is 412',
  ),
  startsVersion: z
    .boolean()
    .default(false)
    .describe('Keeps what it replaces in the history, however small the change'),
});
export type ReportSave = z.output<typeof saveReportSchema>;

const reportVersionSchema = z
  .object({ number: z.int(), authors: z.array(personSchema), savedAt: timestampSchema })
  .meta({ id: 'ReportVersion' });
export type ReportVersion = z.infer<typeof reportVersionSchema>;

const reportCheckSchema = z.object({
  parts: z
    .record(z.string(), reportPartSchema)
    .describe('What each citation, quotation and view shows, under a JSON array of its type and attributes'),
  flags: z.array(z.string()).describe('What a reader must be warned of'),
  exhibitCount: z.int(),
  publicKey: z.string().describe('Of the key that signs an export'),
});
export type ReportCheck = z.infer<typeof reportCheckSchema>;

const reportFormatSchema = z.enum(['zip', 'docx', 'html']);
export type ReportFormat = z.infer<typeof reportFormatSchema>;

export const reportRoutes = defineRoutes({
  getReport: {
    method: 'GET',
    path: REPORT_PATH,
    access: 'case:read',
    summary: 'Read the case report',
    params: caseParams,
    query: versionQuery,
    response: storedReportSchema,
  },
  saveReport: {
    method: 'PUT',
    path: REPORT_PATH,
    access: 'case:write',
    summary: 'Save the case report',
    params: caseParams,
    body: saveReportSchema,
    maxBodyBytes: 4 * 2 ** 20,
    idempotent: true,
    response: z.object({ revision: revisionSchema }),
  },
  listReportVersions: {
    method: 'GET',
    path: `${REPORT_PATH}/versions`,
    access: 'case:read',
    summary: 'List the history of the case report, newest first',
    params: caseParams,
    query: pageQuery,
    response: pageOf(reportVersionSchema),
  },
  checkReport: {
    method: 'GET',
    path: `${REPORT_PATH}/check`,
    access: 'case:read',
    summary: 'Number the citations of the case report, and check them against the evidence',
    params: caseParams,
    query: versionQuery,
    response: reportCheckSchema,
  },
  exportReport: {
    method: 'GET',
    path: `${REPORT_PATH}/export`,
    access: 'case:write',
    summary: 'Export the case report, with its index of exhibits',
    params: caseParams,
    query: z.object({
      format: reportFormatSchema
        .default('zip')
        .describe('A zip holds both, the cited originals and a signed list for `trails verify`'),
    }),
    download: 'application/octet-stream',
    audit: 'report.exported',
  },
});

import { z } from 'zod';
import { contributionStatusSchema, verdictSchema } from '../engine';
import {
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
} from '../http';
import { recordKindSchema, signOffSchema, wardenRecordSchema } from '../warden-record';

export const WARDEN_PATH = `${WORKSPACE_PATH}/warden`;
const RECORD_PATH = `${WARDEN_PATH}/records/:recordId`;
const recordParams = workspaceParams.extend({ recordId: idSchema });

export const ledgerQuery = pageQuery.extend({
  caseId: idSchema.optional(),
  personId: idSchema.optional(),
  verdict: verdictSchema.optional(),
  from: timestampSchema.optional(),
  to: timestampSchema.optional(),
});
export type LedgerQuery = z.output<typeof ledgerQuery>;

export const recordsQuery = ledgerQuery.extend({
  drills: z.enum(['true', 'false']).default('false').describe("Include drills' records"),
});
export type RecordsQuery = z.output<typeof recordsQuery>;

/** People's names and cases' titles, by id. A deleted case has none. */
export const namesSchema = z.record(z.string(), z.string());
export type Names = z.infer<typeof namesSchema>;

const intact = z.boolean().describe('False where the stored text no longer matches its signature');

export const recordViewSchema = z.object({
  record: wardenRecordSchema,
  intact,
  signOffs: z.array(signOffSchema.extend({ intact })),
  names: namesSchema,
});
export type RecordView = z.infer<typeof recordViewSchema>;

export const recordRowSchema = wardenRecordSchema
  .omit({ contribution: true, rows: true, effects: true })
  .extend({ intact, signOffCount: z.int(), names: namesSchema });
export type RecordRow = z.infer<typeof recordRowSchema>;

export const ledgerRowSchema = z.object({
  caseId: z.uuid(),
  sequence: z.int(),
  hash: z.string(),
  at: z.string().nullable(),
  kind: z.string().nullable().describe('`contribution`, `verdict`, `revert`, `restore` or `repair`'),
  personId: z.string().nullable().describe('The contributor; for a revert by document, the document'),
  verdict: z.string().nullable(),
  contributionId: z.string().nullable(),
  source: z.string().nullable().describe('Of a contribution: `server`, `offline` or `mark`'),
  depositCount: z.int().nullable(),
  status: contributionStatusSchema.nullable().describe('Of a contribution, today; null on a broken chain'),
  recordId: z.string().nullable(),
  names: namesSchema,
});
export type LedgerRow = z.infer<typeof ledgerRowSchema>;

export const noticeKindSchema = z.enum([
  ...recordKindSchema.options,
  'sweep-overdue',
  'erasure-overdue',
  'marks-dissent',
  'marks-flood',
]);
export type NoticeKind = z.infer<typeof noticeKindSchema>;

export const noticeSchema = z.object({
  id: z.uuid(),
  kind: noticeKindSchema,
  text: z.string(),
  recordId: z.uuid().nullable(),
  about: z
    .object({
      personId: z.uuid(),
      name: z.string(),
      email: z.string().nullable(),
      caseTitle: z.string().nullable(),
    })
    .nullable()
    .describe('Whose marks it concerns, and where. The title is null once the case is deleted'),
  createdAt: timestampSchema,
  unread: z.boolean(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const webhookSchema = z.object({
  url: z.string().nullable(),
  lastAttemptAt: timestampSchema.nullable(),
  lastFailure: z.string().nullable().describe('Null where the last attempt succeeded'),
});
export type Webhook = z.infer<typeof webhookSchema>;

const oversee = { method: 'GET', access: 'workspace:oversee', params: workspaceParams } as const;
const webhook = {
  path: `${WARDEN_PATH}/webhook`,
  access: 'workspace:admin',
  params: workspaceParams,
} as const;

export const wardenConsoleRoutes = defineRoutes({
  listWardenRecords: {
    ...oversee,
    path: `${WARDEN_PATH}/records`,
    summary: 'List quarantines, reverts, revocations and reinstatements, newest first',
    query: recordsQuery,
    response: pageOf(recordRowSchema),
  },
  getWardenRecord: {
    ...oversee,
    path: RECORD_PATH,
    summary: 'Read a record: claimed against recomputed, the commons before and after, the runs affected',
    params: recordParams,
    response: recordViewSchema,
  },
  signOffWardenRecord: {
    ...oversee,
    method: 'POST',
    path: `${RECORD_PATH}/sign-offs`,
    summary: 'Sign off a record with a note. Nobody signs off a record about, or by, themselves',
    params: recordParams,
    body: z.object({ note: z.string().trim().min(1).max(2000) }),
    response: recordViewSchema,
    status: 201,
  },
  exportWardenRecord: {
    ...oversee,
    path: `${RECORD_PATH}/export`,
    summary: 'Export a record for `trails verify`',
    params: recordParams,
    download: 'application/json',
    audit: 'warden.record-exported',
  },
  listLedgerEntries: {
    ...oversee,
    path: `${WARDEN_PATH}/ledger`,
    summary: "List the entries of the cases' ledgers, newest first",
    query: ledgerQuery,
    response: pageOf(ledgerRowSchema),
  },
  listNotices: {
    ...oversee,
    path: `${WARDEN_PATH}/inbox`,
    summary: "List the Warden's notices, newest first",
    query: pageQuery,
    response: pageOf(noticeSchema),
  },
  markNoticesRead: {
    ...oversee,
    method: 'POST',
    path: `${WARDEN_PATH}/inbox/read`,
    summary: 'Mark notices as read, for yourself',
    body: z.object({ ids: z.array(idSchema).max(1000) }),
  },
  getWebhook: { ...webhook, method: 'GET', summary: 'Read where notices are sent', response: webhookSchema },
  setWebhook: {
    ...webhook,
    method: 'PUT',
    summary: 'Send notices to a URL, signed with a new secret',
    body: z.object({
      url: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).max(2000),
    }),
    response: z.object({ secret: z.string().describe('Shown only now') }),
  },
  removeWebhook: { ...webhook, method: 'DELETE', summary: 'Stop sending notices' },
  testWebhook: {
    ...webhook,
    method: 'POST',
    path: `${webhook.path}/test`,
    summary: 'Send a test notice now',
    response: webhookSchema,
    audit: 'webhook.tested',
  },
});

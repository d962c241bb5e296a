import { z } from 'zod';
import { formatVersion } from '../engine/format-version';
import {
  defineRoutes,
  pageOf,
  pageQuery,
  searchQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
} from '../http';
import { publicKeySchema, signatureSchema } from '../signatures';

export const auditEventSchema = z.object({
  workspaceId: z.uuid(),
  sequence: z.int(),
  createdAt: timestampSchema,
  action: z.string().describe('`subject.verb`'),
  actorId: z.uuid().nullable().describe('Null where the server itself acted'),
  caseId: z.uuid().nullable(),
  subjectId: z.string().nullable(),
  details: z.record(z.string(), z.union([z.string(), z.int(), z.boolean(), z.null()])),
});
export type AuditEvent = z.infer<typeof auditEventSchema>;

export const auditEntrySchema = z
  .strictObject({ ...auditEventSchema.shape, hash: z.string(), signature: signatureSchema })
  .meta({ id: 'AuditEntry' });
export type AuditEntry = z.infer<typeof auditEntrySchema>;

/** The server's signed word on where a log ended at one moment. */
export const auditCheckpointSchema = z
  .object({
    format: z.literal('pheromone-trails-audit-checkpoint'),
    version: formatVersion(1),
    head: z.object({
      workspaceId: z.uuid(),
      sequence: z.int(),
      hash: z.string(),
      createdAt: timestampSchema,
    }),
    signature: signatureSchema,
    keys: z.array(publicKeySchema).min(1),
  })
  .meta({ id: 'AuditCheckpoint' });
export type AuditCheckpoint = z.infer<typeof auditCheckpointSchema>;

export const auditExportSchema = z.object({
  format: z.literal('pheromone-trails-audit'),
  version: formatVersion(1),
  checkpoint: auditCheckpointSchema,
  entries: z.array(auditEntrySchema),
});
export type AuditExport = z.infer<typeof auditExportSchema>;

export const auditQuery = pageQuery.extend({
  action: z.string().max(100).optional().describe('An action, or the start of one'),
  actorId: z.uuid().optional(),
  caseId: z.uuid().optional(),
  from: timestampSchema.optional(),
  to: timestampSchema.optional(),
});
export type AuditQuery = z.output<typeof auditQuery>;

export const auditRowSchema = auditEventSchema.extend({
  actorName: z.string().nullable().describe('Null for the server, and for someone outside the workspace'),
  actorEmail: z.string().nullable().describe('Unlike a name, it never changes and no two people share it'),
  subjectName: z.string().nullable().describe('Where the subject is a person of the workspace'),
  subjectEmail: z.string().nullable(),
  caseTitle: z.string().nullable().describe('For a deleted case, its last title'),
});
export type AuditRow = z.infer<typeof auditRowSchema>;

const auditFiltersSchema = z.object({
  people: z.array(z.object({ id: z.uuid(), name: z.string(), email: z.string(), hasLeft: z.boolean() })),
  deletedCases: z.array(z.object({ id: z.uuid(), title: z.string() })),
});
export type AuditFilters = z.infer<typeof auditFiltersSchema>;

export const auditRoutes = defineRoutes({
  listAuditEntries: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/audit`,
    access: 'workspace:oversee',
    summary: 'List the audit log, newest first',
    params: workspaceParams,
    query: auditQuery,
    response: pageOf(auditRowSchema),
  },
  getAuditFilters: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/audit/filters`,
    access: 'workspace:oversee',
    summary: 'List everyone who is or was in the workspace, and its deleted cases',
    params: workspaceParams,
    query: z.object({
      q: searchQuery.shape.q,
      limit: pageQuery.shape.limit.unwrap().optional().describe('Of each; all when absent'),
    }),
    response: auditFiltersSchema,
  },
  getAuditCheckpoint: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/audit/checkpoint`,
    access: 'workspace:oversee',
    summary: "Take a signed checkpoint of the audit log, with the server's public keys",
    params: workspaceParams,
    response: auditCheckpointSchema,
  },
  exportAuditLog: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/audit/export`,
    access: 'workspace:oversee',
    summary: 'Export the whole audit log for `trails verify`',
    params: workspaceParams,
    download: 'application/json',
    audit: 'audit.exported',
  },
});

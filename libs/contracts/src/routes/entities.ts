import { z } from 'zod';
import {
  entityIdSchema,
  entityRefSchema,
  entityTypeSchema,
  fragmentIdSchema,
  labelSchema,
  qualifierSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery } from '../http';
import { citedFragmentSchema } from './evidence';

const ENTITY_PATH = `${CASE_PATH}/entities/:entityId`;
const entityParams = caseParams.extend({ entityId: entityIdSchema });
const counted = { nextCursor: z.string().nullable(), total: z.int() };
const editedSchema = z.object({ editId: z.int().describe('Undo it as any other edit') });

export const entitySummarySchema = entityRefSchema
  .extend({
    qualifier: z.string().nullable().describe('Tells a namesake from the entity that it was split from'),
    mentionCount: z.int().describe('How many fragments name it'),
    typedBy: z.enum(['structure', 'wording', 'model', 'analyst']),
    isHidden: z.boolean(),
  })
  .meta({ id: 'Entity' });
export type EntitySummary = z.infer<typeof entitySummarySchema>;

export const entityQuerySchema = pageQuery.extend({
  q: z.string().trim().max(500).default('').describe('Part of any of its spellings'),
  type: z.union([entityTypeSchema, z.literal('hidden')]).optional(),
  fragmentId: fragmentIdSchema.optional().describe('Only those that this fragment names'),
  named: labelSchema.optional().describe('Only the one with exactly this spelling'),
});
export type EntityQuery = z.output<typeof entityQuerySchema>;

const entityPageSchema = z.object({
  items: z.array(entitySummarySchema),
  ...counted,
  counts: z.record(z.string(), z.int()).describe('How many match in each type, and among the hidden'),
});
export type EntityPage = z.infer<typeof entityPageSchema>;

export const entityProfileSchema = entitySummarySchema
  .extend({
    documentCount: z.int(),
    spellings: z.array(z.object({ spelling: z.string(), count: z.int() })),
    namesakes: z.array(entitySummarySchema),
    facts: z
      .array(
        z.object({
          fragmentId: fragmentIdSchema,
          documentName: z.string(),
          cells: z.array(z.object({ column: z.string(), value: z.string() })),
        }),
      )
      .describe('The first of the table rows that are about it'),
    factCount: z.int(),
    years: z.array(z.object({ year: z.string(), total: z.int() })).describe('Its dated mentions'),
    ties: z.array(
      z.object({ entity: entitySummarySchema, sharedCount: z.int().describe('Fragments that name both') }),
    ),
    mail: z.object({
      sent: z.int(),
      received: z.int(),
      correspondents: z.array(z.object({ entity: entitySummarySchema, sent: z.int(), received: z.int() })),
    }),
  })
  .meta({ id: 'EntityProfile' });
export type EntityProfile = z.infer<typeof entityProfileSchema>;

export const mentionQuerySchema = pageQuery.extend({
  part: z.enum(['all', 'text', 'sent', 'received']).default('all').describe('`text` leaves out its own mail'),
  with: entityIdSchema.optional().describe('Only fragments that name this entity too'),
  year: z
    .string()
    .regex(/^\d{4}$/)
    .optional(),
  order: z.enum(['earliest', 'latest']).default('earliest'),
});
export type MentionQuery = z.output<typeof mentionQuerySchema>;

const mentionPageSchema = z.object({
  items: z.array(citedFragmentSchema.extend({ matches: z.array(z.string()) })),
  ...counted,
});
export type MentionPage = z.infer<typeof mentionPageSchema>;

export const duplicateReasonSchema = z.enum([
  'same-words',
  'short-form',
  'near-spelling',
  'initials',
  'address',
]);
export type DuplicateReason = z.infer<typeof duplicateReasonSchema>;

export const duplicateSchema = z
  .object({ entity: entitySummarySchema, other: entitySummarySchema, reason: duplicateReasonSchema })
  .meta({ id: 'Duplicate' });
export type Duplicate = z.infer<typeof duplicateSchema>;

const entityChangeSchema = z.object({
  type: entityTypeSchema.nullable().optional().describe('Null goes back to the type that was found'),
  isHidden: z.boolean().optional(),
});
export type EntityChange = z.infer<typeof entityChangeSchema>;

const entityMergeSchema = z.object({
  entityIds: z.array(entityIdSchema).max(20).default([]),
  spellings: z.array(labelSchema).max(20).default([]).describe('Such as a nickname in lower case'),
});
export type EntityMerge = z.output<typeof entityMergeSchema>;

const entitySplitSchema = z.object({
  fragmentIds: z.array(fragmentIdSchema).min(1).max(10_000),
  qualifier: qualifierSchema.optional(),
});
export type EntitySplit = z.output<typeof entitySplitSchema>;

export const entityRoutes = defineRoutes({
  listEntities: {
    method: 'GET',
    path: `${CASE_PATH}/entities`,
    access: 'case:read',
    summary:
      'List people, organisations, places and identifiers, the most mentioned first, and then untyped names',
    params: caseParams,
    query: entityQuerySchema,
    response: entityPageSchema,
  },
  getEntity: {
    method: 'GET',
    path: ENTITY_PATH,
    access: 'case:read',
    summary: "Read an entity's spellings, facts, mail and ties",
    params: entityParams,
    response: entityProfileSchema,
  },
  listEntityMentions: {
    method: 'GET',
    path: `${ENTITY_PATH}/mentions`,
    access: 'case:read',
    summary: 'List the fragments that name an entity, by date. Undated ones come last',
    params: entityParams,
    query: mentionQuerySchema,
    response: mentionPageSchema,
  },
  changeEntity: {
    method: 'PATCH',
    path: ENTITY_PATH,
    access: 'case:write',
    summary: 'Retype, hide or show an entity',
    params: entityParams,
    body: entityChangeSchema,
  },
  mergeEntities: {
    method: 'POST',
    path: `${ENTITY_PATH}/merges`,
    access: 'case:write',
    summary: 'Merge other entities or spellings into this one',
    params: entityParams,
    body: entityMergeSchema,
    response: editedSchema,
    status: 201,
  },
  splitEntity: {
    method: 'POST',
    path: `${ENTITY_PATH}/splits`,
    access: 'case:write',
    summary: 'Split off a namesake: in these fragments the name means somebody else',
    params: entityParams,
    body: entitySplitSchema,
    response: editedSchema,
    status: 201,
  },
  listDuplicates: {
    method: 'GET',
    path: `${CASE_PATH}/duplicates`,
    access: 'case:read',
    summary: 'List pairs of entities that may be one. Accept a pair by merging it',
    params: caseParams,
    query: pageQuery.extend({ of: entityIdSchema.optional().describe("Only this entity's") }),
    response: z.object({ items: z.array(duplicateSchema), ...counted }),
  },
  refuseDuplicate: {
    method: 'POST',
    path: `${ENTITY_PATH}/refusals`,
    access: 'case:write',
    summary: 'Say that another entity is not this one, so that the pair is not offered again',
    params: entityParams,
    body: z.object({ otherId: entityIdSchema }),
  },
  exportEntities: {
    method: 'GET',
    path: `${CASE_PATH}/entity-table`,
    access: 'case:write',
    summary: 'Export the entities as CSV, without the hidden ones',
    params: caseParams,
    download: 'text/csv',
    audit: 'entities.exported',
  },
});

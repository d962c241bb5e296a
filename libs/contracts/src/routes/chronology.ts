import { z } from 'zod';
import {
  assumptionSchema,
  entityIdSchema,
  entityRefSchema,
  eventTextSchema,
  fragmentIdSchema,
  periodSchema,
  whenSchema,
  searchQuerySchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
import { citedFragmentSchema } from './evidence';
import { hitSchema } from './workbench';

export const MOST_EVENT_NOTES = 5000;
export const REPRINTS_LISTED = 30;

export const periodCountsSchema = z
  .array(z.object({ period: z.string(), total: z.int() }))
  .describe('By the coarsest of year, month and day that tells them apart');
export type PeriodCounts = z.infer<typeof periodCountsSchema>;

export const spanQuery = {
  since: periodSchema.optional().describe('The first year, month or day'),
  until: periodSchema.optional().describe('The last year, month or day'),
};

export const chronologyFilterSchema = z.object({
  q: searchQuerySchema.default('').describe('A search, which the passage must match'),
  entity: entityIdSchema.optional().describe('Only passages that name this entity'),
  ...spanQuery,
  show: z
    .enum(['all', 'timed', 'text', 'documents', 'pinned', 'dismissed'])
    .default('all')
    .describe(
      "`timed` have a time of day, `text` are told in a text, and `documents` are the documents' own dates",
    ),
  rows: z.enum(['include', 'exclude']).default('include').describe('The rows of tables'),
});
export type ChronologyFilter = z.output<typeof chronologyFilterSchema>;

export const chronologyEventSchema = z
  .object({
    id: z.string(),
    when: whenSchema,
    period: z.string().describe("The year, month or day that it is listed under, in the chronology's zone"),
    basis: z.enum(['text', 'document', 'analyst']).describe('Who gives the time'),
    assumptions: z.array(assumptionSchema),
    words: z.string().nullable().describe('The words that give the time'),
    quote: z.string().nullable().describe('The sentence or cell that they stand in'),
    text: z.string().nullable().describe("An analyst's own description"),
    foundWhen: whenSchema.nullable().describe('What the evidence says, where an analyst has corrected it'),
    isPinned: z.boolean(),
    isDismissed: z.boolean(),
    edited: z.object({ by: personSchema, at: timestampSchema }).nullable(),
    fragment: hitSchema.nullable().describe('Null for an added event that cites nothing'),
    further: z.int().describe('More passages of the same document or message'),
    reprintCount: z.int(),
    reprints: z.array(citedFragmentSchema).describe(`The first ${REPRINTS_LISTED} copies`),
  })
  .meta({ id: 'ChronologyEvent' });
export type ChronologyEvent = z.infer<typeof chronologyEventSchema>;

export const chronologySchema = z.object({
  items: z.array(chronologyEventSchema),
  nextCursor: z.string().nullable(),
  total: z.int().describe('Before reprints are folded'),
  periods: periodCountsSchema,
  undated: z.int().describe('Matching fragments that have no date and give none'),
  offset: z
    .int()
    .nullable()
    .describe("The case's commonest zone, in minutes ahead of UTC. Times with no zone are placed in it"),
  entity: entityRefSchema.nullable(),
});
export type Chronology = z.infer<typeof chronologySchema>;

const newEventSchema = z.object({
  when: whenSchema,
  text: eventTextSchema,
  fragmentId: fragmentIdSchema.optional().describe('The passage that it rests on'),
});
export type NewEvent = z.infer<typeof newEventSchema>;

const eventChangeSchema = z.strictObject({
  when: whenSchema.nullable().optional().describe('Null goes back to what the evidence says'),
  text: eventTextSchema.nullable().optional(),
  isPinned: z.boolean().optional(),
  isDismissed: z.boolean().optional().describe('It is no event, or does not matter'),
});
export type EventChange = z.infer<typeof eventChangeSchema>;

const PATH = `${CASE_PATH}/chronology`;
const eventParams = caseParams.extend({
  eventId: z
    .string()
    .regex(/^[\w.-]{1,200}$/)
    .toLowerCase(),
});

export const chronologyRoutes = defineRoutes({
  getChronology: {
    method: 'GET',
    path: PATH,
    access: 'case:read',
    summary:
      'List events in time order, by the times that texts give and by their own dates, with reprints folded',
    params: caseParams,
    query: pageQuery.extend(chronologyFilterSchema.shape),
    response: chronologySchema,
  },
  exportChronology: {
    method: 'GET',
    path: `${PATH}/export`,
    access: 'case:write',
    summary: 'Export the chronology as CSV',
    params: caseParams,
    query: chronologyFilterSchema,
    download: 'text/csv',
    audit: 'chronology.exported',
  },
  addEvent: {
    method: 'POST',
    path: `${PATH}/events`,
    access: 'case:write',
    summary: 'Add an event of your own. It is pinned',
    params: caseParams,
    body: newEventSchema,
    response: z.object({ id: z.string() }),
    status: 201,
    idempotent: true,
  },
  changeEvent: {
    method: 'PATCH',
    path: `${PATH}/events/:eventId`,
    access: 'case:write',
    summary: 'Pin, correct, describe or dismiss an event, for the whole team',
    params: eventParams,
    body: eventChangeSchema,
  },
  resetEvent: {
    method: 'DELETE',
    path: `${PATH}/events/:eventId`,
    access: 'case:write',
    summary: 'Delete an added event, or undo all changes to one that the evidence gives',
    params: eventParams,
  },
});

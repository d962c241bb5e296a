import { z } from 'zod';
import { fragmentIdSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
import { markSchema } from './commons';
import { citedFragmentSchema } from './evidence';
import { hypothesisSchema } from './hypotheses';

export const CASEBOOK_LIMITS = { entries: 20_000, quoteChars: 5000, noteChars: 5000, tags: 20, tagChars: 60 };

const { quoteChars, noteChars, tags, tagChars } = CASEBOOK_LIMITS;
const tagSchema = z.string().trim().normalize().min(1).max(tagChars);
const tagsSchema = z.array(tagSchema).max(tags).default([]);

export const casebookEntrySchema = z
  .object({
    id: z.uuid(),
    isSaved: z
      .boolean()
      .describe('False for a fragment that is listed only because it is marked for or against'),
    fragment: citedFragmentSchema,
    quote: z
      .object({
        text: z.string(),
        span: z
          .object({ start: z.int(), end: z.int() })
          .nullable()
          .describe("Its place in the fragment's text; null once that no longer holds these words"),
      })
      .nullable()
      .describe('Null for the whole fragment'),
    note: z.string(),
    tags: z.array(z.string()),
    marks: z
      .array(markSchema.extend({ hypothesis: hypothesisSchema }))
      .describe("Everyone's, on the fragment"),
    author: personSchema,
    createdAt: timestampSchema,
  })
  .meta({ id: 'CasebookEntry' });
export type CasebookEntry = z.infer<typeof casebookEntrySchema>;

const casebookPageSchema = z.object({
  items: z.array(casebookEntrySchema),
  nextCursor: z.string().nullable(),
  total: z.int(),
});
export type CasebookPage = z.infer<typeof casebookPageSchema>;

export const casebookQuery = pageQuery.extend({
  tag: tagSchema.optional(),
  personId: idSchema.optional().describe('Who saved, tagged, annotated or marked it'),
  hypothesisId: idSchema.optional().describe('Under which its fragment is marked'),
  fragmentId: fragmentIdSchema.optional(),
});
export type CasebookQuery = z.output<typeof casebookQuery>;

const collectedSchema = z.object({
  entryId: z.uuid().nullable().describe('Set where the fragment is saved whole'),
  tags: z.array(z.string()).describe('Of that entry'),
  quoteCount: z.int(),
  stances: z.array(markSchema.pick({ hypothesisId: true, label: true, outdated: true })),
});
export type Collected = z.infer<typeof collectedSchema>;

export const casebookIndexSchema = z.object({
  tags: z.array(z.object({ tag: z.string(), count: z.int() })),
  people: z.array(personSchema),
  hypotheses: z.array(hypothesisSchema).describe('Those, and the questions, under which an entry is marked'),
  byFragment: z.record(z.string(), collectedSchema),
});
export type CasebookIndex = z.infer<typeof casebookIndexSchema>;

export const newEntrySchema = z.object({
  fragmentId: fragmentIdSchema,
  quote: z
    .string()
    .trim()
    .min(1)
    .max(quoteChars)
    .optional()
    .describe('Words of the fragment, in any spacing'),
  tags: tagsSchema,
});
export type NewEntry = z.output<typeof newEntrySchema>;

export const entryChangeSchema = z.object({
  addTags: tagsSchema,
  removeTags: tagsSchema,
  note: z
    .object({
      text: z.string().trim().max(noteChars),
      replaces: z
        .string()
        .max(2 * noteChars)
        .describe('The note as you read it'),
    })
    .optional(),
});
export type EntryChange = z.output<typeof entryChangeSchema>;

const CASEBOOK_PATH = `${CASE_PATH}/casebook`;
const entryParams = caseParams.extend({ entryId: idSchema });

export const casebookRoutes = defineRoutes({
  listCasebook: {
    method: 'GET',
    path: CASEBOOK_PATH,
    access: 'case:read',
    summary: 'List what has been saved, tagged, or marked for or against, newest first',
    params: caseParams,
    query: casebookQuery,
    response: casebookPageSchema,
  },
  getCasebookIndex: {
    method: 'GET',
    path: `${CASE_PATH}/casebook-index`,
    access: 'case:read',
    summary: "Read the casebook's tags, people and hypotheses, and what it holds of each fragment",
    params: caseParams,
    response: casebookIndexSchema,
  },
  saveToCasebook: {
    method: 'POST',
    path: CASEBOOK_PATH,
    access: 'case:write',
    summary: 'Save a fragment or a quotation from it. Saving the same again only adds the tags',
    params: caseParams,
    body: newEntrySchema,
    idempotent: true,
    response: z.object({ id: z.uuid() }),
    status: 201,
  },
  editCasebookEntry: {
    method: 'PATCH',
    path: `${CASEBOOK_PATH}/:entryId`,
    access: 'case:write',
    summary:
      "Change an entry's tags or note. Answers 409 if someone else has changed the note since you read it",
    params: entryParams,
    body: entryChangeSchema,
    idempotent: true,
  },
  deleteCasebookEntry: {
    method: 'DELETE',
    path: `${CASEBOOK_PATH}/:entryId`,
    access: 'case:write',
    summary: 'Take an entry out of the casebook. Marks and comments on its fragment stay',
    params: entryParams,
  },
});

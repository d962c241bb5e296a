import { z } from 'zod';
import { graphEditSchema, labelSchema, sourceDateSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageOf, pageQuery, timestampSchema } from '../http';
import { queryYear } from '../wording/when';
import { DOCUMENT_PATH, documentParams, documentSchema } from './evidence-shapes';

export const noteSchema = z.object({
  title: z.string().trim().min(1).max(200),
  text: z.string().trim().min(1).max(10_000),
  date: sourceDateSchema
    .refine((date) => !queryYear(date), { error: ({ input }) => queryYear(input as string) })
    .optional()
    .describe('When it was observed; now, in UTC, when absent'),
  source: labelSchema.optional().describe("Who says so; the analyst's name when absent"),
});
export type Note = z.infer<typeof noteSchema>;

export const storedEditSchema = z
  .object({
    id: z.int().describe('The graph version that it made'),
    edit: graphEditSchema,
    authorName: z.string(),
    createdAt: timestampSchema,
  })
  .meta({ id: 'StoredEdit' });
export type StoredEdit = z.infer<typeof storedEditSchema>;

const affectedSchema = z.object({
  documentIds: z.array(z.string()).describe('The document, and those that came only inside it'),
});

export const evidenceChangeRoutes = defineRoutes({
  addNote: {
    method: 'POST',
    path: `${CASE_PATH}/notes`,
    access: 'case:write',
    summary: "Add an analyst's note as evidence",
    params: caseParams,
    body: noteSchema,
    response: documentSchema,
    status: 202,
  },
  retryDocument: {
    method: 'POST',
    path: `${DOCUMENT_PATH}/retry`,
    access: 'case:write',
    summary: 'Read a failed document again',
    params: documentParams,
    response: documentSchema,
    status: 202,
  },
  rereadDocument: {
    method: 'POST',
    path: `${DOCUMENT_PATH}/reread`,
    access: 'case:write',
    summary: "Read a document and the files inside it with today's readers. Old runs keep the old reading",
    params: documentParams,
    response: affectedSchema,
    status: 202,
  },
  rereadOutdated: {
    method: 'POST',
    path: `${CASE_PATH}/reread`,
    access: 'case:write',
    summary: 'Read again every document that an older reader read',
    params: caseParams,
    response: z.object({ documentCount: z.int() }),
    status: 202,
  },
  withdrawDocument: {
    method: 'POST',
    path: `${DOCUMENT_PATH}/withdraw`,
    access: 'case:write',
    summary: 'Leave a document out of new runs. Old runs keep it',
    params: documentParams,
    response: affectedSchema,
  },
  restoreDocument: {
    method: 'POST',
    path: `${DOCUMENT_PATH}/restore`,
    access: 'case:write',
    summary: 'Bring a withdrawn document back',
    params: documentParams,
    response: affectedSchema,
  },
  eraseDocument: {
    method: 'DELETE',
    path: DOCUMENT_PATH,
    access: 'case:admin',
    summary: 'Erase a document and all that derives from it, for good. Old runs play back redacted',
    params: documentParams,
    response: affectedSchema,
  },
  listEdits: {
    method: 'GET',
    path: `${CASE_PATH}/edits`,
    access: 'case:read',
    summary: 'List the corrections in force, the latest first',
    params: caseParams,
    query: pageQuery,
    response: pageOf(storedEditSchema),
  },
  addEdit: {
    method: 'POST',
    path: `${CASE_PATH}/edits`,
    access: 'case:write',
    summary: 'Correct a date or source, rate reliability, draw or cut a link, or merge or split names',
    params: caseParams,
    body: z.object({ edit: graphEditSchema }),
    response: storedEditSchema,
    status: 201,
  },
  undoEdit: {
    method: 'DELETE',
    path: `${CASE_PATH}/edits/:editId`,
    access: 'case:write',
    summary: 'Undo a correction for new runs. Old runs keep it',
    params: caseParams.extend({
      editId: z.coerce
        .number()
        .int()
        .min(1)
        .max(2 ** 31 - 1),
    }),
  },
});

import { z } from 'zod';
import { fragmentIdSchema, fragmentSchema, linkSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageOf, pageQuery, timestampSchema } from '../http';

/** Limits of one upload request. Clients send a large folder in several. */
export const UPLOAD_LIMITS = { files: 1000, fileBytes: 200 * 2 ** 20, requestBytes: 256 * 2 ** 20 };

export const documentStatusSchema = z.enum(['pending', 'ready', 'failed']);

export const documentSchema = z
  .object({
    id: z.string(),
    names: z.array(z.string()).describe('Every name that these bytes arrived under'),
    sizeBytes: z.int(),
    status: documentStatusSchema,
    failureCode: z.string().nullable(),
    failureReason: z.string().nullable(),
    fragmentCount: z.int(),
    createdAt: timestampSchema,
  })
  .meta({ id: 'Document' });
export type CaseDocument = z.infer<typeof documentSchema>;

export const citedFragmentSchema = fragmentSchema
  .extend({ documentName: z.string() })
  .meta({ id: 'CitedFragment' });
export type CitedFragment = z.infer<typeof citedFragmentSchema>;

export const documentIdSchema = z.string().regex(/^[0-9a-f]{8,64}$/);
export const documentParams = caseParams.extend({ documentId: documentIdSchema });

export const evidenceRoutes = defineRoutes({
  uploadDocuments: {
    method: 'POST',
    path: `${CASE_PATH}/documents`,
    access: 'case:write',
    summary: 'Upload files. They are stored before the reply, and read by a worker after it',
    params: caseParams,
    upload: true,
    response: z.object({ documents: z.array(documentSchema) }),
    status: 202,
  },
  listDocuments: {
    method: 'GET',
    path: `${CASE_PATH}/documents`,
    access: 'case:read',
    summary: 'List documents, with the reason for each that could not be read',
    params: caseParams,
    query: pageQuery.extend({ status: documentStatusSchema.optional() }),
    response: pageOf(documentSchema),
  },
  listFragments: {
    method: 'GET',
    path: `${CASE_PATH}/documents/:documentId/fragments`,
    access: 'case:read',
    summary: "List a document's fragments in reading order",
    params: documentParams,
    query: pageQuery,
    response: pageOf(citedFragmentSchema),
  },
  getFragment: {
    method: 'GET',
    path: `${CASE_PATH}/fragments/:fragmentId`,
    access: 'case:read',
    summary: 'Read a fragment and its strongest links',
    params: caseParams.extend({ fragmentId: fragmentIdSchema }),
    response: z.object({
      fragment: citedFragmentSchema,
      links: z.array(linkSchema),
      neighbours: z.array(citedFragmentSchema),
    }),
  },
  getMap: {
    method: 'GET',
    path: `${CASE_PATH}/map`,
    access: 'case:read',
    summary: 'Read the graph to draw it: whole where it has at most `limit` fragments, else empty',
    params: caseParams,
    query: z.object({ limit: z.coerce.number().int().min(1).max(5000).default(300) }),
    response: z.object({
      whole: z.boolean(),
      fragments: z.array(citedFragmentSchema),
      links: z.array(linkSchema),
    }),
  },
});

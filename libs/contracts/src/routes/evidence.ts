import { z } from 'zod';
import { linkSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageOf, pageQuery, searchQuery } from '../http';
import { evidenceChangeRoutes } from './evidence-changes';
import {
  boxSchema,
  citedFragmentSchema,
  DOCUMENT_PATH,
  documentIdSchema,
  documentParams,
  documentSchema,
  documentStatusSchema,
  fragmentParams,
  skippedFileSchema,
  sourceSchema,
} from './evidence-shapes';
import { folderPathSchema } from './folders';

export * from './evidence-changes';
export * from './evidence-shapes';

export const evidenceRoutes = defineRoutes({
  ...evidenceChangeRoutes,
  uploadDocuments: {
    method: 'POST',
    path: `${CASE_PATH}/documents`,
    access: 'case:write',
    summary: 'Upload files. They are stored before the reply, and read by a worker after it',
    params: caseParams,
    upload: true,
    idempotent: true,
    response: z.object({
      documents: z.array(documentSchema),
      skipped: z.array(skippedFileSchema).describe('The files that added nothing to the case, and why'),
    }),
    status: 202,
  },
  listDocuments: {
    method: 'GET',
    path: `${CASE_PATH}/documents`,
    access: 'case:read',
    summary: 'List documents by name, with the reason for each that could not be read',
    params: caseParams,
    query: pageQuery.extend({
      status: documentStatusSchema.optional(),
      outdated: z.enum(['true']).optional().describe('Only those that an older reader read'),
      name: z
        .string()
        .max(1000)
        .regex(/^\P{Cc}*$/u)
        .optional()
        .describe('Part of any of its names'),
      folder: folderPathSchema.optional().describe('Only those in this folder, or in any below it'),
      parentId: documentIdSchema.optional().describe('The archive or message that it came in'),
    }),
    response: pageOf(documentSchema),
  },
  getDocument: {
    method: 'GET',
    path: DOCUMENT_PATH,
    access: 'case:read',
    summary: "Read a document's state, date, source and reliability",
    params: documentParams,
    response: documentSchema,
  },
  getOriginal: {
    method: 'GET',
    path: `${DOCUMENT_PATH}/original`,
    access: 'case:read',
    summary: 'Download the file exactly as it arrived',
    params: documentParams,
    download: 'application/octet-stream',
    audit: 'document.downloaded',
  },
  getPageImage: {
    method: 'GET',
    path: `${DOCUMENT_PATH}/pages/:page`,
    access: 'case:read',
    summary: 'Draw one page of a PDF or an image',
    params: documentParams.extend({ page: z.coerce.number().int().min(1).max(100_000) }),
    download: 'image/png',
  },
  listFragments: {
    method: 'GET',
    path: `${DOCUMENT_PATH}/fragments`,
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
    summary: "Read a fragment and its strongest links. An earlier reading's id leads to today's fragment",
    params: fragmentParams,
    response: z.object({
      fragment: citedFragmentSchema,
      links: z.array(linkSchema),
      neighbours: z.array(citedFragmentSchema),
      names: z.array(z.object({ name: z.string(), fragmentCount: z.int() })),
    }),
  },
  getFragmentSource: {
    method: 'GET',
    path: `${CASE_PATH}/fragments/:fragmentId/source`,
    access: 'case:read',
    summary: 'Read a fragment in its place: the text around it, and where it stands on its page',
    params: fragmentParams,
    response: z.object({
      document: documentSchema,
      fragmentId: z.string().describe('Another than was asked for, where a new reading has moved the text'),
      before: z.string(),
      quotation: z.string(),
      after: z.string(),
      boxes: z.array(boxSchema),
    }),
  },
  listSources: {
    method: 'GET',
    path: `${CASE_PATH}/sources`,
    access: 'case:read',
    summary: 'List the authors and outlets in the case, the most cited first',
    params: caseParams,
    query: searchQuery,
    response: pageOf(sourceSchema),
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

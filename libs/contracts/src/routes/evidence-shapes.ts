import { z } from 'zod';
import { fragmentIdSchema, fragmentSchema } from '../engine';
import { CASE_PATH, caseParams, timestampSchema } from '../http';

/** Limits of one upload request. Clients send a large folder in several. */
export const UPLOAD_LIMITS = { files: 1000, fileBytes: 200 * 2 ** 20, requestBytes: 256 * 2 ** 20 };

export const documentStatusSchema = z.enum(['pending', 'ready', 'failed', 'withdrawn', 'erased']);

export const provenanceSchema = z.object({ url: z.string(), fetchedAt: timestampSchema, sha256: z.string() });
export type Provenance = z.infer<typeof provenanceSchema>;

export const documentSchema = z
  .object({
    id: z.string(),
    names: z.array(z.string()).describe('Every name that these bytes arrived under'),
    sizeBytes: z.int(),
    status: documentStatusSchema,
    failureCode: z.string().nullable(),
    failureReason: z.string().nullable(),
    warnings: z.array(z.string()).describe('Parts that were left out or could not be interpreted'),
    outdated: z
      .boolean()
      .describe('Read by an older reader or in other OCR languages, and able to be read again'),
    fragmentCount: z.int(),
    pageCount: z.int().nullable().describe('Set for PDFs and images'),
    pagesRead: z.int().nullable().describe('Progress, while a long document is pending'),
    awaitsOcr: z.boolean().describe('Pending only for its pictures. Its typed text is searchable already'),
    title: z.string().nullable(),
    date: z.string().nullable(),
    source: z.string().nullable(),
    reliability: z.number().nullable(),
    parentIds: z.array(z.string()).describe('The archives and messages that it came in'),
    hasOriginal: z.boolean().describe('False once the file, or one inside it, is erased'),
    provenance: provenanceSchema.nullable().describe('Set for a page that was fetched from the web'),
    createdAt: timestampSchema,
  })
  .meta({ id: 'Document' });
export type CaseDocument = z.infer<typeof documentSchema>;

/** Stands for erased evidence wherever its text would be. */
export const ERASED_TEXT = '[erased]';

export const citedFragmentSchema = fragmentSchema
  .extend({
    documentName: z.string(),
    withdrawn: z.literal(true).optional().describe('Old runs cite it; new ones do not'),
    erased: z.literal(true).optional(),
    superseded: z.literal(true).optional().describe('From an earlier reading of its document'),
    currentId: z.string().optional().describe('Of a superseded fragment: the one that holds its text now'),
  })
  .meta({ id: 'CitedFragment' });
export type CitedFragment = z.infer<typeof citedFragmentSchema>;

/** A fragment's id, or a link's with both of its ends, after the moves that new readings have made. */
export function followId(id: string, currentIdOf: (fragmentId: string) => string | undefined): string {
  const parts = id.split('~');
  const ends = parts.slice(0, 2).map((end) => currentIdOf(end) ?? end);
  return ends.every((end, at) => end === parts[at]) ? id : [...ends.sort(), ...parts.slice(2)].join('~');
}

/** The id under which one of a run's fragments or links is marked and discussed today. */
export function currentIdIn({ fragments }: { fragments: CitedFragment[] }, id: string): string {
  return followId(id, (end) => fragments.find((fragment) => fragment.id === end)?.currentId);
}

export const skippedFileSchema = z.object({
  name: z.string(),
  code: z.enum(['erased', 'withdrawn', 'clutter']),
  reason: z.string(),
});
export type SkippedFile = z.infer<typeof skippedFileSchema>;

export const sourceSchema = z.object({
  source: z.string(),
  documentCount: z.int(),
  fragmentCount: z.int(),
  reliability: z.number().nullable().describe("The source's own rating"),
  ratings: z
    .array(z.object({ reliability: z.number().nullable(), documentCount: z.int() }))
    .describe("The ratings that apply to its documents, best first. A document's own overrides the source's"),
});
export type Source = z.infer<typeof sourceSchema>;

export const boxSchema = z
  .array(z.number())
  .length(4)
  .describe('Left, top, width and height, as fractions of the page');
export type Box = z.infer<typeof boxSchema>;

export const DOCUMENT_PATH = `${CASE_PATH}/documents/:documentId`;
export const documentIdSchema = z.string().regex(/^[0-9a-f]{8,64}$/);
export const documentParams = caseParams.extend({ documentId: documentIdSchema });
export const fragmentParams = caseParams.extend({ fragmentId: fragmentIdSchema });

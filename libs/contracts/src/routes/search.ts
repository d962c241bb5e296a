import { z } from 'zod';
import { searchQuerySchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery } from '../http';
import { hitSchema } from './workbench';

export const hitOrderSchema = z
  .enum(['relevance', 'newest', 'oldest'])
  .describe('By date, undated fragments come last');
export type HitOrder = z.infer<typeof hitOrderSchema>;

const facetValueSchema = z.object({
  value: z.string(),
  count: z.int(),
  filter: z.string().describe('Add it to `q` to keep these hits'),
});
export type FacetValue = z.infer<typeof facetValueSchema>;

export const facetSchema = z
  .object({
    field: z.enum(['source', 'to', 'date', 'type', 'file']),
    values: z.array(facetValueSchema).describe('The commonest'),
    valueCount: z.int(),
  })
  .meta({ id: 'Facet' });
export type Facet = z.infer<typeof facetSchema>;

const searchSchema = z.object({ q: searchQuerySchema.min(1), sort: hitOrderSchema.default('relevance') });
export type SearchRequest = z.output<typeof searchSchema>;

const searchPageSchema = z.object({
  items: z.array(hitSchema),
  nextCursor: z.string().nullable(),
  total: z.int(),
  facets: z.array(facetSchema).optional().describe('Of all the hits. Only the first page has them'),
});
export type SearchPage = z.infer<typeof searchPageSchema>;

export const searchRoutes = defineRoutes({
  searchFragments: {
    method: 'GET',
    path: `${CASE_PATH}/search`,
    access: 'case:read',
    summary: 'Search the full text, and count the hits by source, recipient, date, type and file',
    params: caseParams,
    query: pageQuery.extend(searchSchema.shape),
    response: searchPageSchema,
  },
});

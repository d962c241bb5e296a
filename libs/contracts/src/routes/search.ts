import { z } from 'zod';
import { searchQuerySchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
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

export const MOST_SAVED_SEARCHES = 200;

export const saveSearchSchema = searchSchema.extend({ name: z.string().trim().min(1).max(200) });
export type SaveSearch = z.output<typeof saveSearchSchema>;

export const savedSearchSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    q: z.string(),
    sort: hitOrderSchema,
    author: personSchema,
    createdAt: timestampSchema,
  })
  .meta({ id: 'SavedSearch' });
export type SavedSearch = z.infer<typeof savedSearchSchema>;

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
  exportHits: {
    method: 'GET',
    path: `${CASE_PATH}/search/export`,
    access: 'case:write',
    summary: 'Export every hit of a search, with its source, as CSV',
    params: caseParams,
    query: searchSchema,
    download: 'text/csv',
    audit: 'hits.exported',
  },
  listSavedSearches: {
    method: 'GET',
    path: `${CASE_PATH}/saved-searches`,
    access: 'case:read',
    summary: "List the team's saved searches, by name",
    params: caseParams,
    response: z.object({ items: z.array(savedSearchSchema) }),
  },
  saveSearch: {
    method: 'POST',
    path: `${CASE_PATH}/saved-searches`,
    access: 'case:write',
    summary: 'Save a search for the team',
    params: caseParams,
    body: saveSearchSchema,
    response: savedSearchSchema,
    status: 201,
  },
  deleteSavedSearch: {
    method: 'DELETE',
    path: `${CASE_PATH}/saved-searches/:searchId`,
    access: 'case:write',
    summary: 'Delete a saved search',
    params: caseParams.extend({ searchId: idSchema }),
  },
});

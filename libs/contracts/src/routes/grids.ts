import { z } from 'zod';
import { locatorSchema, searchQuerySchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery } from '../http';
import { hitSchema } from './workbench';

export const MATCH_LIMITS = { pasted: 10_000, values: 200_000, near: 2000, hits: 1_000_000 };

const counted = { nextCursor: z.string().nullable(), total: z.int() };
const gridIdSchema = z.string().min(1).max(100).toLowerCase();
const gridParams = caseParams.extend({ gridId: gridIdSchema });
const GRID_PATH = `${CASE_PATH}/grids/:gridId` as const;
const columnSchema = z.int().min(0).describe('Its place in `columns`, from 0');

export const gridSchema = z
  .object({
    id: z.string(),
    documentId: z.string(),
    documentName: z.string(),
    locator: locatorSchema.describe('The sheet, page or table'),
    rowCount: z.int(),
    columns: z.array(z.string()),
  })
  .meta({ id: 'Grid' });
export type Grid = z.infer<typeof gridSchema>;

export const cellFilterSchema = z.object({
  column: columnSchema,
  test: z
    .enum(['contains', 'lacks', 'is', 'is-not', 'above', 'below', 'at-least', 'at-most'])
    .describe('Letter case never counts. The last four compare as the column is sorted'),
  value: z.string().max(5000),
});
export type CellFilter = z.infer<typeof cellFilterSchema>;

const rowChoiceSchema = z.object({
  q: searchQuerySchema.default(''),
  filters: z.array(cellFilterSchema).max(50).default([]).describe('A row must pass all'),
});
export type RowChoice = z.output<typeof rowChoiceSchema>;

export const gridViewSchema = rowChoiceSchema.extend({
  sort: z.object({ column: columnSchema, descending: z.boolean().default(false) }).optional(),
});
export type GridView = z.output<typeof gridViewSchema>;

const gridRowsSchema = z.object({
  grid: gridSchema,
  items: z.array(z.object({ fragmentId: z.string(), row: z.int(), cells: z.array(z.string()) })),
  ...counted,
});
export type GridRows = z.infer<typeof gridRowsSchema>;

export const gridCountSchema = rowChoiceSchema.extend({ column: columnSchema });
export type GridCount = z.output<typeof gridCountSchema>;

const valueCountsSchema = z.object({
  items: z.array(z.object({ value: z.string(), count: z.int() })),
  ...counted,
});
export type ValueCounts = z.infer<typeof valueCountsSchema>;

export const matchModeSchema = z.enum(['exact', 'surname', 'near']);
export type MatchMode = z.infer<typeof matchModeSchema>;

export const crossMatchSchema = z.object({
  values: z.array(z.string().max(2000)).max(MATCH_LIMITS.pasted).default([]).describe('Names or numbers'),
  from: rowChoiceSchema
    .extend({
      gridId: gridIdSchema,
      columns: z
        .array(columnSchema)
        .min(1)
        .max(4)
        .describe('Joined in this order, as given name and surname'),
    })
    .optional()
    .describe("A table's cells, where `values` is empty. The table's own rows are never hits"),
  mode: matchModeSchema.default('exact'),
  q: searchQuerySchema.default('').describe('Looks only in the hits of this search'),
});
export type CrossMatchRequest = z.output<typeof crossMatchSchema>;

export const valueMatchSchema = z
  .object({
    value: z.string(),
    fragmentCount: z.int(),
    forms: z
      .array(
        z.object({
          text: z.string(),
          fragmentCount: z.int(),
          isOther: z.boolean().describe('It is another name or number than the value, and not a part of it'),
        }),
      )
      .describe('How the evidence writes it: other names first, then the commonest'),
    formCount: z.int(),
    example: hitSchema.describe('The first hit of the first form'),
  })
  .meta({ id: 'ValueMatch' });
export type ValueMatch = z.infer<typeof valueMatchSchema>;

const matchPageSchema = z.object({
  items: z.array(valueMatchSchema),
  ...counted,
  soughtCount: z.int().describe('How many distinct values were looked for. `total` were found'),
});
export type MatchPage = z.infer<typeof matchPageSchema>;

export const matchHitsSchema = crossMatchSchema.extend({
  value: z.string().min(1).max(20_000),
  form: z.string().max(2000).optional().describe('Only where it is written so'),
});
export type MatchHitsRequest = z.output<typeof matchHitsSchema>;

const reading = { method: 'POST', access: 'case:read', readOnly: true, query: pageQuery } as const;
const exporting = { method: 'POST', access: 'case:write', readOnly: true, download: 'text/csv' } as const;

export const gridRoutes = defineRoutes({
  listGrids: {
    method: 'GET',
    path: `${CASE_PATH}/grids`,
    access: 'case:read',
    summary: 'List the sheets and tables in the evidence, the longest first',
    params: caseParams,
    query: pageQuery.extend({ documentId: z.string().max(100).optional() }),
    response: z.object({ items: z.array(gridSchema), ...counted }),
  },
  readGrid: {
    ...reading,
    path: `${GRID_PATH}/rows`,
    summary: "Read a table's rows, filtered and sorted. A cursor is the number of rows to pass over",
    params: gridParams,
    body: gridViewSchema,
    response: gridRowsSchema,
  },
  countGridColumn: {
    ...reading,
    path: `${GRID_PATH}/counts`,
    summary: "Count a table's rows by the values of one column, the commonest first",
    params: gridParams,
    body: gridCountSchema,
    response: valueCountsSchema,
  },
  exportGrid: {
    ...exporting,
    path: `${GRID_PATH}/rows/export`,
    summary: "Export a table's rows, filtered and sorted, as CSV",
    params: gridParams,
    body: gridViewSchema,
    audit: 'grid.exported',
  },
  exportGridCounts: {
    ...exporting,
    path: `${GRID_PATH}/counts/export`,
    summary: 'Export the counts by one column as CSV',
    params: gridParams,
    body: gridCountSchema,
    audit: 'grid.exported',
  },
  crossMatch: {
    ...reading,
    path: `${CASE_PATH}/cross-match`,
    summary:
      'Look for a list, or a column, in the whole case: exactly, by surname or nearly. Nothing is stored',
    params: caseParams,
    body: crossMatchSchema,
    response: matchPageSchema,
  },
  listMatchHits: {
    ...reading,
    path: `${CASE_PATH}/cross-match/hits`,
    summary: 'List the fragments in which a cross-match found one of its values',
    params: caseParams,
    body: matchHitsSchema,
    response: z.object({ items: z.array(hitSchema), ...counted }),
  },
  exportCrossMatch: {
    ...exporting,
    path: `${CASE_PATH}/cross-match/export`,
    summary: 'Export every hit of a cross-match, with its source, as CSV',
    params: caseParams,
    body: crossMatchSchema,
    audit: 'cross-match.exported',
  },
});

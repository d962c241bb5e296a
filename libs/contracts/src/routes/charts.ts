import { z } from 'zod';
import {
  entityIdSchema,
  entityRefSchema,
  entityTypeSchema,
  fragmentIdSchema,
  tieKindSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery, timestampSchema } from '../http';
import { personSchema } from './accounts';
import { citedFragmentSchema } from './evidence';
import { runSchema, startRunSchema } from './runs';

export const MOST_CHART_NODES = 150;
export const MOST_LINES_PER_NODE = 10;

export const chartFilterSchema = z
  .object({
    types: z
      .array(entityTypeSchema)
      .max(20)
      .optional()
      .describe('All but `place` and `other` when absent. A node in focus is always shown'),
    kinds: z.array(tieKindSchema).max(20).optional().describe('All when absent'),
    from: z.iso.date().optional().describe('The first day that counts'),
    to: z.iso.date().optional().describe('The last day that counts'),
    includeUndated: z.boolean().optional().describe('Keep undated passages despite `from` or `to`'),
    linesPerNode: z
      .int()
      .min(1)
      .max(MOST_LINES_PER_NODE)
      .optional()
      .describe(
        'A line is drawn if it is among so many of the strongest of either end, or ends in focus. 2 when absent',
      ),
  })
  .refine(({ from, to }) => !from || !to || from <= to, 'The last day comes before the first')
  .meta({ id: 'ChartFilter' });
export type ChartFilter = z.infer<typeof chartFilterSchema>;

const coordinateSchema = z.number().min(-100_000).max(100_000);

export const chartViewSchema = z
  .object({
    nodes: z
      .array(
        z.object({
          id: entityIdSchema,
          x: coordinateSchema.optional().describe('A node without a place is given one'),
          y: coordinateSchema.optional(),
          inFocus: z.boolean().optional().describe('All its lines are drawn, and no filter hides it'),
        }),
      )
      .max(MOST_CHART_NODES, `A chart holds at most ${MOST_CHART_NODES} entities`)
      .optional()
      .describe('The most mentioned entities when absent'),
    filter: chartFilterSchema.default({}),
  })
  .meta({ id: 'ChartView' });
export type ChartView = z.output<typeof chartViewSchema>;

export const chartNodeSchema = entityRefSchema
  .extend({
    mentionCount: z.int(),
    x: z.number(),
    y: z.number(),
    inFocus: z.boolean(),
    isShown: z.boolean().describe('False where the filter hides its type'),
  })
  .meta({ id: 'ChartNode' });
export type ChartNode = z.infer<typeof chartNodeSchema>;

export const tieSchema = z
  .object({
    kind: tieKindSchema,
    from: entityIdSchema.describe('Who wrote, or whom a drawn relation starts from'),
    to: entityIdSchema,
    relation: z.string().optional().describe('The words of a drawn relation'),
    count: z.int().describe('Passages or messages. Reprints and quotations of one count once'),
    first: z.string().nullable().describe('The day of the earliest that has a date'),
    last: z.string().nullable(),
    fragmentIds: z.array(z.string()).describe('The most telling few'),
  })
  .meta({ id: 'Tie' });
export type Tie = z.infer<typeof tieSchema>;

export const chartLineSchema = z
  .object({
    from: entityIdSchema,
    to: entityIdSchema,
    strength: z.number().describe('From 0 to 1: how telling its evidence is'),
    ties: z.array(tieSchema).describe('The most telling first'),
    isPartial: z
      .boolean()
      .describe('The two share more passages than were read, so counts and dates are of a part'),
  })
  .meta({ id: 'ChartLine' });
export type ChartLine = z.infer<typeof chartLineSchema>;

export const chartSchema = z
  .object({
    nodes: z.array(chartNodeSchema),
    lines: z.array(chartLineSchema).describe('The strongest first'),
    fainterLineCount: z.int().describe('Lines between these nodes that `linesPerNode` leaves out'),
    missingNodeCount: z.int().describe('Nodes asked for that are hidden, or no longer in the evidence'),
  })
  .meta({ id: 'Chart' });
export type Chart = z.infer<typeof chartSchema>;

export const drawChartSchema = chartViewSchema.extend({
  expand: entityIdSchema
    .optional()
    .describe('Puts this entity in focus, and adds its next most telling ties'),
});
export type DrawChart = z.output<typeof drawChartSchema>;

export const neighbourSchema = z.object({ entity: entityRefSchema, line: chartLineSchema });
export type ChartNeighbour = z.infer<typeof neighbourSchema>;

export const linePassageSchema = z
  .object({
    kind: tieKindSchema,
    from: entityRefSchema,
    to: entityRefSchema,
    relation: z.object({ id: z.uuid(), label: z.string() }).optional(),
    date: z.string().nullable(),
    weight: z.number().describe('How much it tells by itself'),
    repeatCount: z.int().describe('Reprints and quotations of it, which add nothing'),
    start: z.int().describe("The words that show it, as UTF-16 offsets into the fragment's text"),
    end: z.int(),
    fragment: citedFragmentSchema,
  })
  .meta({ id: 'LinePassage' });
export type LinePassage = z.infer<typeof linePassageSchema>;

const readLineSchema = z.object({
  from: entityIdSchema,
  to: entityIdSchema,
  filter: chartFilterSchema.default({}),
  order: z.enum(['weight', 'date']).default('weight'),
  ...pageQuery.shape,
});
export type ReadLine = z.output<typeof readLineSchema>;

const lineDetailSchema = z.object({
  ends: z.array(entityRefSchema).describe('`from` and `to`'),
  line: chartLineSchema.nullable().describe('Null where nothing ties the two'),
  items: z.array(linePassageSchema),
  total: z.int(),
  nextCursor: z.string().nullable(),
});
export type LineDetail = z.infer<typeof lineDetailSchema>;

export const newRelationSchema = z.object({
  from: entityIdSchema,
  to: entityIdSchema,
  label: z.string().trim().min(1).max(80).describe('Read between the two, such as "is the brother of"'),
  fragmentId: fragmentIdSchema.describe('The passage that says so'),
  date: z.iso.date().nullable().default(null).describe("The passage's date when null"),
});
export type NewRelation = z.output<typeof newRelationSchema>;

export const relationSchema = newRelationSchema
  .extend({ id: z.uuid(), author: personSchema, createdAt: timestampSchema })
  .meta({ id: 'Relation' });
export type Relation = z.infer<typeof relationSchema>;

export const chartFieldsSchema = z.object({
  title: z.string().trim().min(1).max(200),
  note: z.string().max(5000).default(''),
  view: chartViewSchema,
});
export type ChartFields = z.output<typeof chartFieldsSchema>;

export const savedChartSchema = chartFieldsSchema
  .extend({ id: z.uuid(), revision: z.int(), savedBy: personSchema, savedAt: timestampSchema })
  .meta({ id: 'SavedChart' });
export type SavedChart = z.infer<typeof savedChartSchema>;

export const CHART_FORMATS = ['png', 'svg', 'graphml', 'ftm'] as const;
export type ChartFormat = (typeof CHART_FORMATS)[number];

export const chartFileName = (format: ChartFormat): string =>
  `chart.${format === 'ftm' ? 'ftm.json' : format}`;

const exportChartSchema = z.object({
  format: z.enum(CHART_FORMATS).describe('`ftm` is FollowTheMoney JSON, one entity a line'),
  title: chartFieldsSchema.shape.title.default('Link chart'),
  view: chartViewSchema,
});
export type ExportChart = z.output<typeof exportChartSchema>;

export const connectSchema = z.object({ from: entityIdSchema, to: entityIdSchema }).extend({
  seed: startRunSchema.shape.seed,
  scope: startRunSchema.shape.scope,
});
export type Connect = z.output<typeof connectSchema>;

const CHART_PATH = `${CASE_PATH}/charts/:chartId`;
const chartParams = caseParams.extend({ chartId: idSchema });
/** These take a body, because a chart does not fit an address. They change nothing. */
const reading = { method: 'POST', access: 'case:read', readOnly: true, params: caseParams } as const;

export const chartRoutes = defineRoutes({
  drawChart: {
    ...reading,
    path: `${CASE_PATH}/chart`,
    summary: 'Draw a link chart of entities, with the lines that the evidence gives them',
    body: drawChartSchema,
    response: chartSchema,
  },
  listNeighbours: {
    ...reading,
    path: `${CASE_PATH}/chart/neighbours`,
    summary: "List an entity's lines, the most telling first",
    body: z.object({
      entityId: entityIdSchema,
      filter: chartFilterSchema.default({}),
      limit: z.int().min(1).max(100).default(30),
    }),
    response: z.object({ items: z.array(neighbourSchema) }),
  },
  readLine: {
    ...reading,
    path: `${CASE_PATH}/chart/line`,
    summary: 'List the passages that tie two entities',
    body: readLineSchema,
    response: lineDetailSchema,
  },
  exportChart: {
    ...reading,
    access: 'case:write',
    path: `${CASE_PATH}/chart/export`,
    summary: 'Export a link chart as a picture, GraphML or FollowTheMoney JSON',
    body: exportChartSchema,
    download: 'application/octet-stream',
    audit: 'chart.exported',
  },
  startConnection: {
    method: 'POST',
    path: `${CASE_PATH}/connections`,
    access: 'case:write',
    summary: 'Start a run that finds the strongest paths between two entities',
    params: caseParams,
    body: connectSchema,
    response: runSchema,
    status: 202,
  },
  listRelations: {
    method: 'GET',
    path: `${CASE_PATH}/relations`,
    access: 'case:read',
    summary: 'List the relations that analysts have drawn, newest first',
    params: caseParams,
    query: pageQuery,
    response: pageOf(relationSchema),
  },
  drawRelation: {
    method: 'POST',
    path: `${CASE_PATH}/relations`,
    access: 'case:write',
    summary: 'Draw a relation between two entities, with the passage that it rests on',
    params: caseParams,
    body: newRelationSchema,
    response: relationSchema,
    status: 201,
  },
  deleteRelation: {
    method: 'DELETE',
    path: `${CASE_PATH}/relations/:relationId`,
    access: 'case:write',
    summary: 'Delete a drawn relation',
    params: caseParams.extend({ relationId: idSchema }),
  },
  listCharts: {
    method: 'GET',
    path: `${CASE_PATH}/charts`,
    access: 'case:read',
    summary: "List the team's saved charts, newest first",
    params: caseParams,
    query: pageQuery,
    response: pageOf(savedChartSchema),
  },
  saveChart: {
    method: 'POST',
    path: `${CASE_PATH}/charts`,
    access: 'case:write',
    summary: 'Save a chart for the team',
    params: caseParams,
    body: chartFieldsSchema,
    idempotent: true,
    response: savedChartSchema,
    status: 201,
  },
  getChart: {
    method: 'GET',
    path: CHART_PATH,
    access: 'case:read',
    summary: 'Read a saved chart. Draw its `view` to get its lines',
    params: chartParams,
    response: savedChartSchema,
  },
  changeChart: {
    method: 'PUT',
    path: CHART_PATH,
    access: 'case:write',
    summary: 'Save over a chart',
    params: chartParams,
    body: chartFieldsSchema.extend({
      revision: z
        .int32()
        .describe('The one that you began from. If another has been saved since, the answer is 409'),
    }),
    response: savedChartSchema,
  },
  deleteChart: {
    method: 'DELETE',
    path: CHART_PATH,
    access: 'case:write',
    summary: 'Delete a saved chart',
    params: chartParams,
  },
});

import { z } from 'zod';
import {
  fragmentIdSchema,
  labelSchema,
  linkSchema,
  searchQuerySchema,
  stanceSchema,
  corridorSchema,
  runResultSchema,
} from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery } from '../http';
import { personSchema } from './accounts';
import { citedFragmentSchema, documentIdSchema } from './evidence';
import { RUN_PATH, runParams, runSchema } from './runs';

export const MATRIX_COLUMNS = 8;
export const ROBUSTNESS_SEEDS = 20;
export const COMPARED_RANKS = 10;

const filterQuery = pageQuery.extend({ q: searchQuerySchema.default('') });
const counted = { nextCursor: z.string().nullable(), total: z.int() };

export const hitSchema = citedFragmentSchema
  .extend({ matches: z.array(z.string()).describe('The words searched for, as this fragment spells them') })
  .meta({ id: 'Hit' });
export type Hit = z.infer<typeof hitSchema>;

const hitPageSchema = z.object({ items: z.array(hitSchema), ...counted });
export type HitPage = z.infer<typeof hitPageSchema>;

export const knownNameSchema = z
  .object({
    name: z.string(),
    fragmentCount: z.int(),
    via: z.string().nullable().describe('Tells apart namesakes: a fragment that means this one'),
  })
  .meta({ id: 'Name' });
export type KnownName = z.infer<typeof knownNameSchema>;

export const matrixCellSchema = z.object({
  reading: z
    .enum([
      'supports',
      'corridor',
      'found',
      'neutral',
      'absent',
      'disputes-corridor',
      'contradicts',
      'split',
      'not-run',
    ])
    .describe("Analysts' marks decide it, else a model's stance, else what the latest run did"),
  modelStance: stanceSchema,
  marks: z.array(z.object({ kind: z.string(), person: personSchema, outdated: z.literal(true).optional() })),
  disagreement: z.boolean().describe('Two analysts made opposite marks'),
});
export type MatrixCell = z.infer<typeof matrixCellSchema>;

export const matrixSchema = z
  .object({
    columns: z.array(
      z.object({
        hypothesisId: z.uuid(),
        runId: z.uuid().nullable().describe('Its newest run on all the evidence, or failing that its newest'),
        runLimits: z
          .string()
          .describe('What that run left out, in sentences. Empty for a run on all the evidence'),
        runWording: z
          .enum(['current', 'earlier', 'outdated'])
          .describe(
            'The words that it ran on. Earlier ones meant the same; a run on outdated ones fills no cell',
          ),
        outdatedMarks: z
          .int()
          .describe('Marks made before a rewording, which decide no cell until set again'),
        isStanceChecked: z.boolean().describe('Whether a model read the run’s passages for and against'),
      }),
    ),
    rows: z.array(
      z.object({
        fragment: citedFragmentSchema,
        diagnosticity: z
          .number()
          .describe('From 0, alike under every hypothesis, to 1, for one and against another'),
        cells: z.array(matrixCellSchema),
      }),
    ),
  })
  .meta({ id: 'Matrix' });
export type Matrix = z.infer<typeof matrixSchema>;

export const robustnessSchema = z
  .object({
    seeds: z.int(),
    recurrences: z.int().describe('Other seeds on which the same fragments are among the corridors'),
    wins: z.int().describe('Other seeds on which they are the best corridor'),
    steps: z.array(
      z.object({
        fragmentId: z.string(),
        recurrences: z.int().describe('Other seeds on which any corridor holds this fragment'),
        without: z
          .object({
            score: z.number(),
            kept: z.int().describe("How many of the corridor's other steps it holds"),
          })
          .nullable()
          .describe(
            'The corridor most like this one when the fragment is suppressed; null if none shares a step',
          ),
        isStart: z.boolean().describe('The run was told to start here, so it cannot be suppressed'),
      }),
    ),
  })
  .meta({ id: 'Robustness' });
export type Robustness = z.infer<typeof robustnessSchema>;

export const baselineSchema = z
  .object({
    method: z.enum(['trails-off', 'single-agent', 'bm25']),
    ranking: runResultSchema.shape.ranking.describe(
      `Its best ${COMPARED_RANKS}. Scores compare within a method only`,
    ),
    corridor: corridorSchema.nullable().describe('Null for BM25, which follows no links'),
    sharedCount: z.int().describe(`How many of the run's best ${COMPARED_RANKS} are among its own`),
    missedSteps: z
      .array(z.string())
      .describe("Steps of the run's corridor in neither its ranking nor its corridor"),
  })
  .meta({ id: 'Baseline' });
export type Baseline = z.infer<typeof baselineSchema>;

export const comparisonSchema = z.object({
  baselines: z.array(baselineSchema),
  fragments: z.array(citedFragmentSchema).describe('Every fragment that they name'),
});
export type Comparison = z.infer<typeof comparisonSchema>;

const corridorQuery = z.object({
  corridor: z.coerce.number().int().min(1).max(100).default(1).describe('Its rank in the run'),
});

export const workbenchRoutes = defineRoutes({
  searchMap: {
    method: 'GET',
    path: `${CASE_PATH}/map/search`,
    access: 'case:read',
    summary: 'Read a part of the graph to draw it: around the best matches, or else the commonest names',
    params: caseParams,
    query: z.object({ q: searchQuerySchema.default('') }),
    response: z.object({ fragments: z.array(citedFragmentSchema), links: z.array(linkSchema) }),
  },
  listNames: {
    method: 'GET',
    path: `${CASE_PATH}/names`,
    access: 'case:read',
    summary: 'List the names in a case or in one fragment, the most mentioned first',
    params: caseParams,
    query: pageQuery.extend({
      q: z.string().trim().max(500).default(''),
      fragmentId: fragmentIdSchema.optional(),
    }),
    response: z.object({ items: z.array(knownNameSchema), ...counted }),
  },
  listMentions: {
    method: 'GET',
    path: `${CASE_PATH}/mentions`,
    access: 'case:read',
    summary: 'List every mention of a name, and the names that stand beside it most',
    params: caseParams,
    query: pageQuery.extend({ name: labelSchema, via: fragmentIdSchema.optional() }),
    response: hitPageSchema.extend({
      name: z.string(),
      documentCount: z.int(),
      related: z.array(
        knownNameSchema.extend({ sharedCount: z.int().describe('Fragments that have both names') }),
      ),
    }),
  },
  getTimeline: {
    method: 'GET',
    path: `${CASE_PATH}/timeline`,
    access: 'case:read',
    summary: 'List dated evidence, earliest first. Passages of one text and date are one entry',
    params: caseParams,
    query: filterQuery.extend({
      period: z
        .string()
        .regex(/^\d{4}(-\d\d){0,2}$/)
        .optional()
        .describe('A year, month or day'),
    }),
    response: z.object({
      items: z.array(hitSchema.extend({ further: z.int().describe('More passages in this entry') })),
      ...counted,
      undated: z.int(),
      periods: z.array(z.object({ period: z.string(), total: z.int() })),
    }),
  },
  listUnread: {
    method: 'GET',
    path: `${CASE_PATH}/unread`,
    access: 'case:read',
    summary: 'List the fragments that no run has visited and no analyst has opened',
    params: caseParams,
    query: filterQuery,
    response: hitPageSchema,
  },
  recordReading: {
    method: 'POST',
    path: `${CASE_PATH}/readings`,
    access: 'case:write',
    summary: 'Record that you have read fragments',
    params: caseParams,
    body: z.object({ fragmentIds: z.array(fragmentIdSchema).min(1).max(1000) }),
  },
  getMatrix: {
    method: 'GET',
    path: `${CASE_PATH}/matrix`,
    access: 'case:read',
    summary: 'Set evidence against hypotheses, the rows that best tell them apart first',
    params: caseParams,
    query: z.object({
      hypotheses: z
        .string()
        .max(37 * MATRIX_COLUMNS)
        .optional()
        .describe(`Ids joined by commas; else the first ${MATRIX_COLUMNS}`),
    }),
    response: matrixSchema,
  },
  getRobustness: {
    method: 'GET',
    path: `${RUN_PATH}/robustness`,
    access: 'case:read',
    summary: `Walk again without each step of a corridor, and on ${ROBUSTNESS_SEEDS} other seeds. Nothing is stored`,
    params: runParams,
    query: corridorQuery,
    response: robustnessSchema,
  },
  getBaselines: {
    method: 'GET',
    path: `${RUN_PATH}/baselines`,
    access: 'case:read',
    summary: 'Compare a run with trails off, with one agent and with BM25. Nothing is stored',
    params: runParams,
    query: corridorQuery,
    response: comparisonSchema,
  },
  suppressSource: {
    method: 'POST',
    path: `${RUN_PATH}/what-if/source`,
    access: 'case:write',
    summary: 'Re-run on the same seed without a whole document, or all from one author or outlet',
    params: runParams,
    body: z.union([
      z.strictObject({ documentId: documentIdSchema }),
      z.strictObject({ source: labelSchema }),
    ]),
    response: runSchema,
    status: 202,
  },
});

import { z } from 'zod';
import { framingsSchema, questionSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery } from '../http';

export const hypothesisStateSchema = z
  .enum(['question', 'active', 'archived'])
  .describe(
    'A question has runs and marks as a hypothesis does, but only active hypotheses are in the matrix',
  );
export type HypothesisState = z.infer<typeof hypothesisStateSchema>;

export const hypothesisSchema = z
  .object({
    id: z.uuid(),
    text: z.string(),
    framings: z.array(z.string()).describe('Three, or none where they are derived at each run'),
    revision: z.int(),
    state: hypothesisStateSchema,
  })
  .meta({ id: 'Hypothesis' });
export type Hypothesis = z.infer<typeof hypothesisSchema>;

const wordsSchema = z.object({ text: questionSchema, framings: framingsSchema.optional() });

export const rewordingSchema = wordsSchema.extend({
  revision: z.int32().describe('The one that you read'),
  earlierWork: z
    .enum(['keep', 'review', 'archive'])
    .default('review')
    .describe(
      'What becomes of its marks and runs if the text changes. `keep`: they still count. `review`: they are shown as outdated. `archive`: they are archived with the old words, and the reply is a new hypothesis',
    ),
});
export type Rewording = z.output<typeof rewordingSchema>;

const essenceOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^ |[ .?!。]{1,5}$/g, '');

/** Capitals, spacing and the closing mark do not make another hypothesis. */
export const isSameWording = (one: string, other: string): boolean => essenceOf(one) === essenceOf(other);

const HYPOTHESIS_PATH = `${CASE_PATH}/hypotheses/:hypothesisId`;
const hypothesisParams = caseParams.extend({ hypothesisId: idSchema });

export const hypothesisRoutes = defineRoutes({
  listHypotheses: {
    method: 'GET',
    path: `${CASE_PATH}/hypotheses`,
    access: 'case:read',
    summary: 'List hypotheses and plain questions, newest first',
    params: caseParams,
    query: pageQuery.extend({ state: hypothesisStateSchema.optional() }),
    response: pageOf(hypothesisSchema),
  },
  getHypothesis: {
    method: 'GET',
    path: HYPOTHESIS_PATH,
    access: 'case:read',
    summary: 'Read a hypothesis or a plain question',
    params: hypothesisParams,
    response: hypothesisSchema,
  },
  createHypothesis: {
    method: 'POST',
    path: `${CASE_PATH}/hypotheses`,
    access: 'case:write',
    summary:
      'Add a hypothesis. A question or an archived hypothesis in the same words becomes active instead',
    params: caseParams,
    body: wordsSchema,
    response: hypothesisSchema,
    status: 201,
  },
  editHypothesis: {
    method: 'PUT',
    path: HYPOTHESIS_PATH,
    access: 'case:write',
    summary: 'Reword a hypothesis. Answers 409 if someone else has since the given revision',
    params: hypothesisParams,
    body: rewordingSchema,
    idempotent: true,
    response: hypothesisSchema,
  },
  setHypothesisState: {
    method: 'PUT',
    path: `${HYPOTHESIS_PATH}/state`,
    access: 'case:write',
    summary: 'Make a question a hypothesis, or archive or restore one. Its runs and marks stay with it',
    params: hypothesisParams,
    body: z.object({ state: hypothesisStateSchema }),
    response: hypothesisSchema,
  },
  orderHypotheses: {
    method: 'PUT',
    path: `${CASE_PATH}/hypothesis-order`,
    access: 'case:write',
    summary: 'Order the active hypotheses. Any that you leave out follow, as they stood',
    params: caseParams,
    body: z.object({ ids: z.array(idSchema).min(1).max(10_000) }),
  },
});

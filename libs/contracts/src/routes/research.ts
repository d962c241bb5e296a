import { z } from 'zod';
import {
  CASE_PATH,
  caseParams,
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
} from '../http';

export const RESEARCH_PAGES = { usual: 8, most: 30 };

export const researchRequestSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('question'),
    question: z.string().trim().min(1).max(500),
    pages: z
      .int()
      .min(1)
      .max(RESEARCH_PAGES.most)
      .default(RESEARCH_PAGES.usual)
      .describe('How many search results to fetch'),
  }),
  z.object({
    kind: z.literal('page'),
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address', abort: true })
      .max(2000)
      .refine(
        (url) => !new URL(url).username && !new URL(url).password,
        'must hold no user name or password',
      ),
  }),
]);
export type ResearchRequest = z.output<typeof researchRequestSchema>;

const analysisSchema = z.object({
  model: z.string(),
  claims: z.array(
    z.object({
      documentId: z.string(),
      claim: z.string(),
      excerpt: z.string().describe('Verbatim from the page'),
      reliability: z.number().describe("The model's estimate, from 0 to 1"),
    }),
  ),
  droppedClaims: z.int().describe('Claims whose excerpt is not in their page'),
  hypotheses: z.array(z.object({ text: z.string(), framings: z.array(z.string()) })),
  notes: z.array(z.string()),
  costUsd: z.number(),
});
export type ResearchAnalysis = z.infer<typeof analysisSchema>;

export const researchSchema = z
  .object({
    id: z.uuid(),
    request: researchRequestSchema,
    status: z.enum(['fetching', 'analysing', 'finished', 'failed', 'cancelled']),
    progress: z
      .object({
        pages: z
          .object({ done: z.int(), total: z.int() })
          .nullable()
          .describe('Null until the search has answered'),
        waitingOn: z.string().nullable().describe('Why it is pausing before another try'),
      })
      .nullable()
      .describe('Set while pages are being fetched'),
    credits: z.number().describe('The Firecrawl credits that it has used, as far as Firecrawl says'),
    failure: z.string().nullable(),
    pages: z.array(z.object({ documentId: z.string(), name: z.string(), url: z.string().nullable() })),
    skipped: z.array(z.object({ url: z.string(), reason: z.string() })),
    analysis: analysisSchema.nullable().describe('Set where the workspace uses a language model'),
    runId: z.uuid().nullable().describe('The run of the question on the case, with these pages in it'),
    createdAt: timestampSchema,
  })
  .meta({ id: 'Research' });
export type Research = z.infer<typeof researchSchema>;

const consentSchema = z.object({
  serviceUrl: z.string().nullable().describe('Null where the server has no FIRECRAWL_API_KEY'),
  allowed: z.boolean(),
});
export type ResearchConsent = z.infer<typeof consentSchema>;

export const researchRoutes = defineRoutes({
  getResearchConsent: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/research-consent`,
    access: 'workspace:member',
    summary: 'Read whether web research is set up and allowed',
    params: workspaceParams,
    response: consentSchema,
  },
  setResearchConsent: {
    method: 'PUT',
    path: `${WORKSPACE_PATH}/research-consent`,
    access: 'workspace:admin',
    summary: 'Allow or forbid sending research questions and addresses to Firecrawl',
    params: workspaceParams,
    body: consentSchema.pick({ allowed: true }),
    response: consentSchema,
  },
  startResearch: {
    method: 'POST',
    path: `${CASE_PATH}/research`,
    access: 'case:write',
    summary: 'Search the web for a question and run it on the pages found, or add one page',
    params: caseParams,
    body: z.object({ request: researchRequestSchema }),
    response: researchSchema,
    status: 202,
  },
  cancelResearch: {
    method: 'POST',
    path: `${CASE_PATH}/research/:researchId/cancel`,
    access: 'case:write',
    summary: 'Stop fetching, and add no page',
    params: caseParams.extend({ researchId: idSchema }),
  },
  listResearch: {
    method: 'GET',
    path: `${CASE_PATH}/research`,
    access: 'case:read',
    summary: "List the case's web research, the latest first",
    params: caseParams,
    query: pageQuery,
    response: pageOf(researchSchema),
  },
});

import { z } from 'zod';
import { answerSchema } from './answer';
import { entityIdSchema } from './entities';
import { linkSchema, stanceSchema } from './evidence';
import { searchQuerySchema } from './search-query';
import { pathStepSchema } from './ties';

export const questionSchema = z.string().trim().min(1).max(2000);
export const framingsSchema = z.array(questionSchema).length(3);
export const fragmentIdSchema = z.string().min(1).max(200);

export const scopeSchema = z
  .object({
    from: z.iso.date().optional().describe('The first day that counts'),
    to: z.iso.date().optional().describe('The last day that counts'),
    includeUndated: z.boolean().optional().describe('Keep fragments with no date despite `from` or `to`'),
    sources: z.array(z.string().max(500)).min(1).max(1000).optional().describe('Authors or outlets'),
    q: searchQuerySchema.min(1).optional().describe('Only the hits of this search'),
    named: z
      .array(z.array(z.string().max(100)))
      .optional()
      .describe('Set by the server: for each `file:` and `type:` in `q`, the documents with such a name'),
  })
  .meta({ id: 'Scope' });
export type Scope = z.infer<typeof scopeSchema>;

/** What a person chooses about a run. The engine turns it into a manifest. */
export const runRequestSchema = z.object({
  question: questionSchema,
  framings: framingsSchema.optional().describe('Derived from the question when absent'),
  seed: z.string().min(1).max(200),
  ticks: z.int().min(1).max(200).optional(),
  start: fragmentIdSchema.optional().describe('Agents start at the best matches when absent'),
  suppressed: z.array(fragmentIdSchema).max(10_000).optional(),
  scope: scopeSchema.optional().describe('Limits the run by date, source and search'),
  between: z.array(entityIdSchema).length(2).optional().describe('Find the paths between these two entities'),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

const factorsSchema = z.record(z.string(), z.number()).describe('Each scoring factor by name');

const optionSchema = z.object({
  fragment: z.int().describe('Index into `fragmentIds`'),
  link: z.int().nullable().describe('Index into `links`; null for a jump to a start'),
  score: z.number(),
});

export const moveSchema = z.object({
  agent: z.int(),
  framing: z.int(),
  from: z.int().nullable().describe('Index into `fragmentIds`; null for a jump to a start'),
  chosen: optionSchema.nullable().describe('Null when the agent had nowhere to go'),
  factors: factorsSchema,
  deposit: z.number(),
  alternatives: z.array(optionSchema),
});
export type Move = z.infer<typeof moveSchema>;

/** One receipt, spelled out. Ticks count from 1. */
export const tickSchema = z
  .object({
    tick: z.int(),
    hash: z.string(),
    moves: z.array(moveSchema),
    trails: z.array(z.number()).describe('Trail on each of `links` after this tick; absent entries are 0'),
  })
  .meta({ id: 'Tick' });
export type Tick = z.infer<typeof tickSchema>;

/**
 * All that the scrubber needs, with no engine and no evidence text. Both tables are in the order of
 * first use, so the indexes in a tick stay valid as a run goes on.
 */
export const playbackSchema = z
  .object({
    fragmentIds: z.array(z.string()),
    links: z.array(linkSchema.omit({ reason: true })),
    ticks: z.array(tickSchema),
  })
  .meta({ id: 'Playback' });
export type Playback = z.infer<typeof playbackSchema>;

export const corridorStepSchema = z.object({
  fragmentId: z.string(),
  link: linkSchema.nullable().describe('How the chain got here; null for its first fragment'),
  score: z.number(),
  factors: factorsSchema,
  terms: z.array(z.string()).describe("The question's words that this step was first to cover"),
  stance: stanceSchema,
  tie: pathStepSchema.optional().describe('In a run between two entities: the tie that this passage shows'),
});
export type CorridorStep = z.infer<typeof corridorStepSchema>;

export const corridorSchema = z
  .object({
    score: z.number(),
    support: z.enum(['strong', 'moderate', 'weak']),
    steps: z.array(corridorStepSchema),
    weakestStep: z.int().nullable().describe('Index of the step reached by the weakest link'),
  })
  .meta({ id: 'Corridor' });
export type Corridor = z.infer<typeof corridorSchema>;

export const contrarySchema = z.object({
  fragmentId: z.string(),
  against: z.string().nullable().describe('The fragment it disputes; null for the hypothesis itself'),
  kind: z.enum(['contradicts', 'possible-conflict', 'possibly-superseded']),
  reason: z.string(),
});
export type Contrary = z.infer<typeof contrarySchema>;

export const copiesSchema = z.object({
  fragmentId: z.string().describe('A step of a corridor'),
  tellings: z
    .array(z.string())
    .describe('The earliest source of its text, then the first few copies by date'),
  count: z.int().describe('How many fragments tell it, the step among them. They count as one voice'),
});
export type Copies = z.infer<typeof copiesSchema>;

export const runResultSchema = z
  .object({
    outcome: z.enum(['found', 'no-match']),
    answer: answerSchema.optional().describe('Absent from runs of engine version 1'),
    framings: z.array(z.string()),
    corridors: z.array(corridorSchema).describe('The corridor first, then the runners-up'),
    ranking: z.array(z.object({ fragmentId: z.string(), score: z.number() })),
    contrary: z.array(contrarySchema),
    copies: z.array(copiesSchema),
    unmatchedTerms: z.array(z.string()).describe("The question's words that no fragment holds"),
    linkReasons: z.array(z.string()).describe("The reason for each of the playback's links"),
  })
  .meta({ id: 'RunResult' });
export type RunResult = z.infer<typeof runResultSchema>;

/** All of a result that does not refer to its playback. */
export type Findings = Omit<RunResult, 'linkReasons'>;

import { z } from 'zod';
import { labelSchema, linkTypeSchema, sourceDateSchema, unitSchema } from './case-file';
import { fragmentIdSchema } from './run';

export const qualifierSchema = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .describe('Tells a namesake apart, such as "the driver"');

const ends = { from: fragmentIdSchema, to: fragmentIdSchema };

/** One correction by an analyst. Later edits override earlier ones; an edit whose target is absent is inert. */
export const graphEditSchema = z
  .discriminatedUnion('kind', [
    z.object({
      kind: z.literal('describe-document'),
      documentId: z.string().min(1).max(64),
      date: sourceDateSchema.nullable().optional().describe('Null leaves the document with no date'),
      source: labelSchema.nullable().optional(),
      reliability: unitSchema.optional().describe("Takes precedence over the source's rating"),
    }),
    z.object({ kind: z.literal('rate-source'), source: labelSchema, reliability: unitSchema }),
    z
      .object({
        kind: z.literal('draw-link'),
        ...ends,
        type: linkTypeSchema,
        strength: unitSchema,
        reason: labelSchema,
      })
      .describe('Replaces any link between the two fragments, so it also retypes one'),
    z.object({ kind: z.literal('cut-link'), ...ends }),
    z
      .object({
        kind: z.literal('merge-names'),
        names: z.array(labelSchema).min(2).max(50),
        via: fragmentIdSchema
          .optional()
          .describe('A fragment of a split. The others then join that namesake of the first name'),
      })
      .describe('The names mean the same thing. The first is the one shown'),
    z
      .object({
        kind: z.literal('split-name'),
        name: labelSchema,
        fragmentIds: z.array(fragmentIdSchema).min(1).max(10_000),
        qualifier: qualifierSchema.optional(),
      })
      .describe('In these fragments the name means somebody else'),
  ])
  .meta({ id: 'GraphEdit' });
export type GraphEdit = z.infer<typeof graphEditSchema>;

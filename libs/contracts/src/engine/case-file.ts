import { z } from 'zod';
import { locatorSchema } from './evidence';
import { formatVersion } from './format-version';
import { framingsSchema, questionSchema } from './run';

const keySchema = z.string().min(1).max(200);
const fileNameSchema = z
  .string()
  .min(1)
  .max(4000)
  .refine((name) => !name.includes('\0'), 'A file name has no NUL');
export const labelSchema = z.string().min(1).max(500);
export const unitSchema = z.number().min(0).max(1);
export const linkTypeSchema = z.string().regex(/^[a-z][a-z-]{0,39}$/);
export const sourceDateSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

export const CASE_FILE_VERSION = 2;

/** The evidence in a case file. `wholeCaseFileSchema` adds the analysts' work. */
export const caseFileSchema = z.object({
  format: z.literal('pheromone-trails-case'),
  version: formatVersion(CASE_FILE_VERSION, 1),
  title: z.string().trim().min(1).max(200),
  description: z.string().max(5000).optional(),
  documents: z
    .array(z.object({ id: z.string().min(1).max(64), names: z.array(fileNameSchema).min(1) }))
    .optional(),
  fragments: z.array(
    z.object({
      id: keySchema,
      text: z.string().min(1),
      title: labelSchema.optional(),
      date: sourceDateSchema.optional(),
      source: labelSchema.optional(),
      reliability: unitSchema.optional(),
      kind: labelSchema.optional(),
      topic: labelSchema.optional(),
      recipients: z.array(z.string()).optional(),
      thread: z.string().optional(),
      isQuoted: z.boolean().optional(),
      isRow: z.boolean().optional().describe('Its text is a table row: "Name: Ines; Post: guard"'),
      document: z.string().optional().describe('The id of one of the documents'),
      locator: locatorSchema.optional().describe('Its place in that document'),
      key: z.string().optional().describe("With a locator: the source's own id for it"),
    }),
  ),
  links: z
    .array(
      z.object({
        from: keySchema,
        to: keySchema,
        type: linkTypeSchema,
        strength: unitSchema,
        reason: labelSchema,
      }),
    )
    .default([]),
  hypotheses: z
    .array(z.object({ text: questionSchema, framings: framingsSchema.optional() }))
    .max(200)
    .default([]),
});
export type CaseFile = z.infer<typeof caseFileSchema>;

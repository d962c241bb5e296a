import { z } from 'zod';
import { formatVersion } from './format-version';
import { framingsSchema, questionSchema } from './run';

const keySchema = z.string().min(1).max(200);
export const labelSchema = z.string().min(1).max(500);
export const unitSchema = z.number().min(0).max(1);
export const linkTypeSchema = z.string().regex(/^[a-z][a-z-]{0,39}$/);
export const sourceDateSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

export const CASE_FILE_VERSION = 1;

export const caseFileSchema = z
  .object({
    format: z.literal('pheromone-trails-case'),
    version: formatVersion(CASE_FILE_VERSION),
    title: z.string().trim().min(1).max(200),
    description: z.string().max(5000).optional(),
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
  })
  .meta({ id: 'CaseFile' });
export type CaseFile = z.infer<typeof caseFileSchema>;

import { z } from 'zod';
import {
  caseFileSchema,
  entityIdSchema,
  entityTypeSchema,
  eventNoteSchema,
  graphEditSchema,
  labelSchema,
} from '../engine';
import { CASEBOOK_LIMITS, newEntrySchema } from './casebook';
import { chartFieldsSchema, newRelationSchema } from './charts';
import { MOST_EVENT_NOTES } from './chronology';
import { MOST_SAVED_SEARCHES, saveSearchSchema } from './search';

const MOST_ITEMS = 10_000;

/** The analysts' work in a case file. Each section is a list, and names fragments by their ids in the file. */
const sectionsSchema = z.object({
  edits: z.array(graphEditSchema).max(MOST_ITEMS),
  entityDecisions: z
    .array(
      z.object({
        entityId: entityIdSchema,
        label: labelSchema,
        type: entityTypeSchema.optional(),
        isHidden: z.boolean().default(false),
      }),
    )
    .max(MOST_ITEMS),
  refusedDuplicates: z
    .array(
      z.object({ entityId: entityIdSchema, otherId: entityIdSchema, labels: z.array(labelSchema).length(2) }),
    )
    .max(MOST_ITEMS),
  relations: z.array(newRelationSchema).max(MOST_ITEMS),
  charts: z.array(chartFieldsSchema).max(MOST_ITEMS),
  events: z.array(eventNoteSchema).max(MOST_EVENT_NOTES),
  searches: z
    .array(saveSearchSchema)
    .max(MOST_SAVED_SEARCHES)
    .refine(
      (all) => new Set(all.map(({ name }) => name)).size === all.length,
      'Two saved searches have the same name',
    ),
  casebook: z
    .array(newEntrySchema.extend({ note: z.string().max(CASEBOOK_LIMITS.noteChars).default('') }))
    .max(CASEBOOK_LIMITS.entries),
});
export type CaseFileSections = z.output<typeof sectionsSchema>;

export const wholeCaseFileSchema = caseFileSchema
  .extend(sectionsSchema.partial().shape)
  .meta({ id: 'CaseFile' });
export type WholeCaseFile = z.output<typeof wholeCaseFileSchema>;

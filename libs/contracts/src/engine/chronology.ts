import { z } from 'zod';
import { sourceDateSchema } from './case-file';
import { fragmentIdSchema } from './run';

export const periodSchema = z
  .union([z.string().regex(/^\d{4}(-(0[1-9]|1[0-2]))?$/), z.iso.date()], {
    error: 'Give a year, a month or a day, such as 2024, 2024-03 or 2024-03-06',
  })
  .describe('A year, month or day');

const eventDateSchema = z.union([periodSchema, sourceDateSchema], {
  error: 'Give a date such as 2024, 2024-03, 2024-03-06, 2024-03-06T14:30 or 2024-03-06T14:30:00+01:00',
});

export const PARTS_OF_DAY = ['morning', 'afternoon', 'evening', 'night'] as const;

export const whenSchema = z
  .object({
    date: eventDateSchema.describe(
      'ISO 8601, only as exact as is known: a year, month, day or time. A time with no zone is in an unknown one',
    ),
    until: eventDateSchema.optional().describe('The end of a span'),
    partOfDay: z.enum(PARTS_OF_DAY).optional(),
    isApproximate: z.boolean().optional(),
  })
  .meta({ id: 'When' });
export type When = z.infer<typeof whenSchema>;

export const assumptionSchema = z
  .enum(['day', 'year', 'relative', 'day-month-order', 'half-day'])
  .describe('What the text leaves open, and was settled from its context');
export type Assumption = z.infer<typeof assumptionSchema>;

export const eventTextSchema = z.string().trim().min(1).max(2000);

/** What analysts have said of one event: of one that the evidence gives, or of one of their own. */
export const eventNoteSchema = z
  .object({
    fragmentId: fragmentIdSchema.nullable(),
    found: z
      .object({ when: whenSchema, words: z.string().max(2000), quote: z.string().max(2000) })
      .nullable()
      .describe("The event as it was found, by which it is found again. No words for a document's own date"),
    when: whenSchema.nullable(),
    text: eventTextSchema.nullable(),
    isPinned: z.boolean(),
    isDismissed: z.boolean(),
  })
  .refine(
    ({ found, fragmentId, when, text }) => (found ? fragmentId : when && text),
    'An event needs the fragment that it was found in, or else a time and a text',
  );
export type EventNote = z.infer<typeof eventNoteSchema>;

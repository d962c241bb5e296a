import { z } from 'zod';
import { entityRefSchema } from './entities';

/** The most telling first. */
export const TIE_KINDS = [
  'drawn',
  'wrote-to',
  'same-row',
  'same-sentence',
  'same-surname',
  'wrote-about',
  'same-passage',
] as const;
export const tieKindSchema = z.enum(TIE_KINDS).meta({ id: 'TieKind' });
export type TieKind = z.infer<typeof tieKindSchema>;

/** What one passage of a path shows. */
export const pathStepSchema = z
  .object({
    from: entityRefSchema,
    to: entityRefSchema,
    kind: tieKindSchema,
    isReversed: z
      .boolean()
      .describe('It is `to` who wrote, or whom a drawn relation starts from. Other kinds have no direction'),
    relation: z.string().optional().describe('The words of a drawn relation'),
    strength: z.number().describe('From 0 to 1, by all the evidence that ties the two'),
    start: z.int().describe("The words that show it, as UTF-16 offsets into the fragment's text"),
    end: z.int(),
  })
  .meta({ id: 'PathStep' });
export type PathStep = z.infer<typeof pathStepSchema>;

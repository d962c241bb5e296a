import { z } from 'zod';

const citeSchema = z.object({
  number: z.int().describe('One for each passage, in the order of first use'),
  documentId: z.string(),
  fragmentId: z.string(),
  label: z.string().describe('The exhibit and the place in it'),
  flag: z.string().optional().describe('Why it cannot be relied on'),
});
export type Cite = z.infer<typeof citeSchema>;

const spanSchema = z.object({
  text: z.string(),
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  cite: citeSchema.optional().describe('Shown after the text'),
});
export type Span = z.infer<typeof spanSchema>;

const pictureSchema = z.object({ png: z.base64(), width: z.int(), height: z.int() });
export type Picture = z.infer<typeof pictureSchema>;

/** A piece of a report, apart from its file format. Every string is plain text. */
export const reportBlockSchema = z
  .discriminatedUnion('kind', [
    z.object({
      // A label is a minor heading. A lead introduces the next quotation, and stays on its page.
      kind: z.enum(['title', 'heading', 'subheading', 'label', 'paragraph', 'note', 'warning', 'lead']),
      text: z.string(),
    }),
    z.object({
      kind: z.literal('quotation'),
      fragmentId: z.string(),
      pieces: z
        .array(z.string())
        .describe('The text in pieces; those at odd places are the words that answer'),
      citation: z.string(),
      cite: citeSchema.optional(),
      remarks: z.array(z.string()).describe('What people and models have said of it'),
      contrary: z.boolean(),
    }),
    z.object({ kind: z.literal('picture'), picture: pictureSchema, label: z.string(), caption: z.string() }),
    z.object({
      kind: z.literal('table'),
      columns: z.array(z.object({ name: z.string(), share: z.number().describe('Of the width') })),
      rows: z.array(z.array(z.array(spanSchema))),
    }),
  ])
  .meta({ id: 'ReportBlock' });
export type ReportBlock = z.infer<typeof reportBlockSchema>;

/** As a citation reads in a line of text. */
export const citeMark = ({ number, flag }: Cite): string => `[${number}${flag ? '!' : ''}]`;

export const reportPartSchema = z.object({
  blocks: z.array(reportBlockSchema),
  cite: citeSchema.optional().describe('Of a citation in running text'),
});
export type ReportPart = z.infer<typeof reportPartSchema>;

import { z } from 'zod';

/** Where a fragment stands in its document. All but the offsets count from 1. */
export const locatorSchema = z
  .object({
    page: z.int().optional(),
    sheet: z.string().optional(),
    sheetNumber: z.int().optional(),
    slide: z.int().optional(),
    hidden: z.boolean().optional().describe('Its sheet, row or slide is hidden'),
    heading: z.string().optional().describe('Paragraphs and tables are counted from this heading'),
    paragraph: z.int().optional(),
    table: z.int().optional(),
    part: z.string().optional().describe('Outside the running text: a header, a comment, footnote 2'),
    row: z.int().optional(),
    line: z.int().optional(),
    start: z.int().optional().describe("UTF-16 offset into the document's extracted text"),
    end: z.int().optional(),
  })
  .meta({ id: 'Locator' });
export type Locator = z.infer<typeof locatorSchema>;

export const fragmentSchema = z
  .object({
    id: z.string().describe('Derived from the document and the locator; holds no evidence text'),
    documentId: z.string(),
    key: z.string().optional().describe("The source's own id for this passage, where it has one"),
    text: z.string(),
    locator: locatorSchema,
    title: z.string().optional().describe('The title or heading that the passage stands under'),
    date: z.string().optional().describe('ISO 8601'),
    source: z.string().optional().describe('Author or outlet'),
    recipients: z.array(z.string()).optional().describe('Whom a message was sent to'),
    thread: z.string().optional().describe('The same for every message of one conversation'),
    isQuoted: z.boolean().optional().describe('Quoted or forwarded from an earlier message'),
    reliability: z.number().min(0).max(1).optional(),
    kind: z.string().optional().describe('Such as interview or log'),
    topic: z.string().optional().describe('The topic that it is filed under'),
  })
  .meta({ id: 'Fragment' });
export type Fragment = z.infer<typeof fragmentSchema>;

export const linkSchema = z
  .object({
    id: z.string().describe('Derived from the ends and the type; the same in both directions'),
    from: z.string(),
    to: z.string(),
    type: z.string(),
    strength: z.number(),
    reason: z.string(),
  })
  .meta({ id: 'Link' });
export type Link = z.infer<typeof linkSchema>;

export const stanceSchema = z.enum(['supports', 'contradicts', 'neutral', 'unjudged']);
export type Stance = z.infer<typeof stanceSchema>;

export const caseProblemSchema = z.object({
  kind: z.enum(['unreachable-fragment', 'dangling-link']),
  subject: z.string().describe('The fragment or link at fault'),
  message: z.string(),
});
export type CaseProblem = z.infer<typeof caseProblemSchema>;

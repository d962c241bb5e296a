import { z } from 'zod';

export const MAX_QUOTE_LENGTH = 300;

export const quoteSchema = z
  .object({
    text: z.string().describe(`Verbatim, and at most ${MAX_QUOTE_LENGTH} characters`),
    fragmentId: z.string(),
    start: z.int().describe("UTF-16 offset into the fragment's text"),
    end: z.int(),
  })
  .meta({ id: 'Quote' });
export type Quote = z.infer<typeof quoteSchema>;

export const answerSchema = z
  .object({
    status: z
      .enum(['answered', 'leads', 'not-found'])
      .describe('`leads` is related evidence that may not answer'),
    confidence: z
      .number()
      .describe('From 0 to 1: how often results like this one were right, on questions held out of the fit'),
    form: z
      .enum(['question', 'list', 'latest', 'statement', 'connection'])
      .describe(
        'How the question was read. `latest` asks how things stand now. A `connection` has no measured confidence, and gives 0',
      ),
    fragmentIds: z
      .array(z.string())
      .describe('The evidence that the answer rests on, in reading order. Empty when not found'),
    quotes: z.array(quoteSchema).describe('The words that answer, best first; one for each member of a list'),
    missing: z.array(z.string()).describe('The parts of the question that nothing covers'),
    nearest: z.array(z.string()).describe('When not found: the nearest fragments, which do not answer'),
    earlier: z.array(z.string()).describe('For `latest`: fragments with an earlier word, newest first'),
    verdict: z
      .enum(['supported', 'refuted', 'disputed', 'undecided'])
      .nullable()
      .describe('Null unless the question is a statement. Keywords alone leave it undecided'),
    sides: z
      .object({ for: z.array(z.string()), against: z.array(z.string()) })
      .nullable()
      .describe('The fragments for and against a statement. Null where nothing checked stance'),
    spellings: z
      .array(z.object({ typed: z.string(), found: z.string() }))
      .describe('Words that no fragment holds, and the name that was searched for in their place'),
  })
  .meta({ id: 'Answer' });
export type Answer = z.infer<typeof answerSchema>;

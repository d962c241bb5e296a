import { z } from 'zod';

/** The `q` of every route that takes a search. One that cannot be read is refused with its place. */
export const searchQuerySchema = z
  .string()
  .trim()
  .max(2000)
  .describe(
    'All of these words, in any form. Also AND, OR, NOT, -word, (brackets), "a phrase", "near words"~4, prefix*, fuzzy~, from:, to:, source:, file:, type:, and before:, after: or date: with 2024, 2024-03 or 2024-03-31',
  );

import { Refusal } from './refusal';
import type { z } from 'zod';
import { describeIssue } from './plain-issue';

const ISSUES_NAMED = 5;
/** A NUL or half a surrogate pair. Postgres can store neither as text. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

function findUnstorable(value: unknown): string[] | null {
  if (typeof value === 'string') return UNSTORABLE.test(value) ? [] : null;
  if (typeof value !== 'object' || value === null) return null;
  for (const [key, item] of Object.entries(value)) {
    const path = findUnstorable(item);
    if (path) return [key, ...path];
  }
  return null;
}

/** Returns the input as its schema reads it, or refuses with the place and cause of each fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, part: string): Output {
  const parsed = schema.safeParse(input, { error: describeIssue });
  if (!parsed.success) {
    const faults = parsed.error.issues
      .slice(0, ISSUES_NAMED)
      .map((issue) => `${issue.path.join('.') || part}: ${issue.message}`);
    throw new Refusal(400, faults.join('; '));
  }
  const path = findUnstorable(parsed.data);
  if (path) throw new Refusal(400, `${path.join('.') || part}: holds a NUL or a broken Unicode character`);
  return parsed.data;
}

/** As `parseInput`, for a body as it was sent. */
export function parseBody<Output>(schema: z.ZodType<Output>, bytes: Uint8Array): Output {
  let input: unknown;
  try {
    input = JSON.parse(new TextDecoder().decode(bytes) || '{}');
  } catch (error) {
    throw new Refusal(400, `The body is not JSON: ${(error as Error).message}`);
  }
  return parseInput(schema, input, 'body');
}

import type { z } from 'zod';

const DEEPEST_NESTING = 16;
/** Far more than any reply that a prompt here allows. */
const LONGEST_REPLY_CHARACTERS = 200_000;

/**
 * Every complete JSON object in a reply, at any depth, that fits the schema. Taking objects one by one
 * is what lets prose around them, a wrong wrapper, an echoed schema or a cut-off ending cost nothing else.
 */
export function objectsIn<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema>[] {
  const text = withoutThinking(reply).slice(0, LONGEST_REPLY_CHARACTERS);
  const found: z.output<Schema>[] = [];
  const openings: number[] = [];
  let isQuoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (isQuoted) {
      if (character === '\\') at++;
      else isQuoted = character !== '"';
    } else if (character === '"') isQuoted = openings.length > 0;
    else if (character === '{') openings.push(at);
    else if (character === '}' && openings.length > 0) {
      const start = openings.pop()!;
      if (openings.length >= DEEPEST_NESTING) continue;
      const { success, data } = schema.safeParse(parse(text.slice(start, at + 1)));
      if (success) found.push(data);
    }
  }
  return found;
}

/** Some reasoning models put their drafts before the answer. */
function withoutThinking(reply: string): string {
  return reply.trimStart().startsWith('<think>') ? reply.split('</think>').slice(1).join('</think>') : reply;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

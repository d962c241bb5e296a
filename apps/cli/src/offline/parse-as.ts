import type { z } from 'zod';
import { CliError } from '../cli-error';

/** Checks the content of one of the product's own files. `place` begins the message. */
export function parseAs<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  place: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // Another version may differ in any way, so that is the cause to name.
  const { path, message } = issues.find((issue) => issue.path[0] === 'version') ?? issues[0];
  throw new CliError(`${place} cannot be read: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`);
}

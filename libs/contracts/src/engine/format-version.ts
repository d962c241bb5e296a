import { z } from 'zod';

/** A file's `version`, with a refusal that says what to do about a later one. */
export function formatVersion<const Version extends number>(version: Version): z.ZodLiteral<Version> {
  return z.literal(version, {
    error: ({ input }) =>
      `this release reads version ${version} of the format${Number(input) > version ? ', and this is from a newer release' : ''}`,
  });
}

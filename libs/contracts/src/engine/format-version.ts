import { z } from 'zod';

/** A file's `version`, with a refusal that says what to do about a later one. */
export function formatVersion<const Version extends number>(
  version: Version,
  ...earlier: Version[]
): z.ZodLiteral<Version> {
  return z.literal([version, ...earlier], {
    error: ({ input }) =>
      `this release reads version ${[...earlier, version].join(' or ')} of the format${Number(input) > version ? ', and this is from a newer release' : ''}`,
  });
}

import { z } from 'zod';
import { formatVersion } from '../engine/format-version';
import { timestampSchema } from '../http';
import { publicKeySchema, signatureSchema } from '../signatures';

export const EXHIBIT_LIST_NAME = 'signed-list.json';
export const EXHIBIT_LIST_FORMAT = 'pheromone-trails-report';

const exhibitSchema = z.strictObject({
  number: z.int(),
  name: z.string(),
  citations: z.array(z.int()),
  path: z.string().optional().describe('In the zip'),
  absence: z.string().optional().describe('Why its original is not handed over'),
});

/** What a report's zip holds, for `trails verify`. */
export const exhibitListSchema = z.strictObject({
  format: z.literal(EXHIBIT_LIST_FORMAT),
  version: formatVersion(1),
  content: z.strictObject({
    caseTitle: z.string(),
    revision: z.int(),
    exportedBy: z.string(),
    exportedAt: timestampSchema,
    flags: z.array(z.string()),
    exhibits: z.array(exhibitSchema),
    files: z.array(z.strictObject({ path: z.string(), sizeBytes: z.int(), sha256: z.string() })),
  }),
  signature: signatureSchema,
  keys: z.array(publicKeySchema),
});
export type ExhibitList = z.infer<typeof exhibitListSchema>;

import { z } from 'zod';
import { depositSchema } from './contribution';
import { formatVersion } from './format-version';
import { runRequestSchema } from './run';

export const FILE_VERSION = 2;
export const RUN_BUNDLE_FORMAT = 'pheromone-trails-run';
export const SNAPSHOT_FORMAT = 'pheromone-trails-snapshot';
export const SUBMISSION_FORMAT = 'pheromone-trails-submission';

const versionSchema = formatVersion(FILE_VERSION, 1);
const manifestSchema = z.record(z.string(), z.unknown());

/** What builds a graph again, besides the segments that follow the header. */
const evidenceShape = {
  version: versionSchema,
  names: z.record(z.string(), z.array(z.string())).describe('File names, by document id'),
  edits: z.array(z.record(z.string(), z.unknown())),
};

export const runOutlineSchema = z.object({
  corridors: z.array(z.array(z.string())).describe('The fragments of each, in order'),
  ranking: z.array(z.string()),
});
export type RunOutline = z.infer<typeof runOutlineSchema>;

export const runBundleSchema = z.object({
  format: z.literal(RUN_BUNDLE_FORMAT),
  ...evidenceShape,
  manifest: manifestSchema,
  tick: z.int().min(0).describe('How many ticks have receipts'),
  hash: z.string(),
  outline: runOutlineSchema,
  receipts: z.string().describe('Base64'),
});
export type RunBundle = z.infer<typeof runBundleSchema>;

export const snapshotSchema = z.object({
  format: z.literal(SNAPSHOT_FORMAT),
  ...evidenceShape,
  caseId: z.uuid(),
  graphVersion: z.int(),
  engineBuild: z.string(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

export const submissionSchema = z
  .object({
    format: z.literal(SUBMISSION_FORMAT),
    version: versionSchema,
    caseId: z.uuid(),
    engineBuild: z.string().max(100),
    graphVersion: z.int32().min(0),
    request: runRequestSchema,
    manifest: manifestSchema,
    receipts: z.base64(),
    deposits: z.array(depositSchema).max(1000),
  })
  .meta({ id: 'Submission' });
export type Submission = z.infer<typeof submissionSchema>;

export const runCheckSchema = z
  .object({
    outcome: z.enum(['same', 'different', 'unverifiable']),
    storedHash: z.string(),
    recomputedHash: z.string().nullable(),
    firstDifferentTick: z.int().nullable(),
    reason: z.string().nullable().describe('Null where the run is the same'),
  })
  .meta({ id: 'RunCheck' });
export type RunCheck = z.infer<typeof runCheckSchema>;

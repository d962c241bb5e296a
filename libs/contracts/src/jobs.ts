import { z } from 'zod';

/** How many jobs of each queue one worker runs at once. Separate queues keep runs clear of slow work. */
export const queueConcurrency = {
  runs: 8,
  evidence: 4,
  scans: 2,
  web: 4,
  checks: 2,
  twins: 2,
  models: 8,
  sweeps: 2,
  /** Carries only the Warden's scheduler, which belongs to no workspace. */
  schedule: 1,
} as const;
export type QueueName = keyof typeof queueConcurrency;

/** Every job, and the queue that carries it. */
export const jobQueues = {
  'research.advance': 'web',
  'run.advance': 'runs',
  'run.judge': 'models',
  'models.download': 'models',
  'run.twin': 'twins',
  'files.move': 'evidence',
  'upload.read': 'evidence',
  'upload.ocr': 'scans',
  'warden.check': 'checks',
  'warden.sweep': 'sweeps',
} as const satisfies Record<string, QueueName>;
export type JobName = keyof typeof jobQueues;

/** Nobody waits for these, so a busy server gathers each case's and does them together. */
export const gatheredJobs: readonly JobName[] = ['run.twin'];

/** A job carries ids only. What it is to do is in Postgres. */
export const jobDataSchema = z.object({
  workspaceId: z.uuid(),
  caseId: z.uuid().nullable(),
  subjectId: z.string(),
});
export type JobData = z.infer<typeof jobDataSchema>;

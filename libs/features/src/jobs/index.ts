export type { CaseJob, JobHandler } from './job-handler';
export { JobsModule } from './jobs.module';
export { countJobs, listJobs } from './outbox.store';
export { Outbox } from './outbox';
export { Queues } from './queues';

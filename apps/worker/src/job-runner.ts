import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { type JobData, jobDataSchema, type JobName, jobQueues } from '@trails/contracts';
import { isOutage } from '@trails/database';
import { Log, Metrics, Unavailable } from '@trails/features/core';
import { FileMover } from '@trails/features/files';
import { type JobHandler, Outbox, Queues } from '@trails/features/jobs';
import { DelayedError, type Job, type Worker } from 'bullmq';
import { handlers } from './handlers';

const RELAY_INTERVAL_MS = 3000;
const LATER_MS = 200;
const FAILURES_ALLOWED = 5;

/** Takes jobs from every queue and hands them to their handlers. A failed job returns through the outbox. */
@Injectable()
export class JobRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private workers: Worker<JobData>[] = [];
  private timer?: NodeJS.Timeout;
  private relaying?: Promise<void>;
  private emptying?: Promise<void>;

  constructor(
    private readonly modules: ModuleRef,
    private readonly queues: Queues,
    private readonly outbox: Outbox,
    private readonly files: FileMover,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // A handler that no module provides stops the start here, not its first job.
    for (const name of Object.keys(handlers)) this.handlerOf(name);
    this.workers = [...new Set(Object.values(jobQueues))].map((name) =>
      this.queues
        .openWorker(name, (job, token) => this.process(job, token))
        .on('failed', (job, error) => void (job && this.countFailure(job, error))),
    );
    await Promise.all(this.workers.map((worker) => worker.waitUntilReady()));
    await this.metrics.listen();
    this.relay(0);
    this.timer = setInterval(() => this.relay(RELAY_INTERVAL_MS), RELAY_INTERVAL_MS);
  }

  async beforeApplicationShutdown(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([this.relaying, this.emptying, ...this.workers.map((worker) => worker.close())]);
  }

  private handlerOf(name: string): JobHandler<JobData> {
    if (!Object.hasOwn(handlers, name)) throw new Error(`No handler for the job "${name}"`);
    return this.modules.get(handlers[name as JobName], { strict: false });
  }

  private async process(job: Job<JobData>, token?: string): Promise<void> {
    const stopTimer = this.metrics.jobSeconds.startTimer({ name: job.name });
    const data = jobDataSchema.parse(job.data);
    const others = await this.outbox.gather({ ...data, name: job.name });
    const otherSubjectIds = others.map(({ subjectId }) => subjectId);
    if ((await this.handlerOf(job.name).handle(data, otherSubjectIds)) === 'later') {
      await this.outbox.standAside(job.id as string);
      await job.moveToDelayed(Date.now() + LATER_MS, token);
      throw new DelayedError();
    }
    stopTimer();
    await this.settle(job, others);
  }

  private settle(
    { id, name, data: { workspaceId } }: Job<JobData>,
    others: { id: string }[] = [],
  ): Promise<void> {
    return this.outbox.settle([id as string, ...others.map((other) => other.id)], { name, workspaceId });
  }

  private async countFailure(job: Job<JobData>, cause: Error): Promise<void> {
    const fields = { job: job.name, jobId: job.id };
    this.log.error('A job failed', cause, fields);
    this.metrics.jobFailures.inc({ name: job.name });
    // A database that is down or full, or a lost key file, is not the job's fault, however long it lasts.
    if (isOutage(cause) || cause instanceof Unavailable) return;
    try {
      if ((await this.outbox.countFailure(job.id as string)) < FAILURES_ALLOWED) return;
      await this.handlerOf(job.name).giveUp(job.data);
      await this.settle(job);
    } catch (error) {
      this.log.error("A job's failure was not recorded", error, fields);
    }
  }

  private relay(ageMs: number): void {
    this.relaying ??= this.outbox
      .relay(ageMs)
      .catch((error: unknown) => this.log.error('The outbox was not relayed', error))
      .finally(() => (this.relaying = undefined));
    this.emptying ??= this.files
      .emptyTrash()
      .catch((error: unknown) => this.log.error('Deleted files are still in the file store', error))
      .finally(() => (this.emptying = undefined));
  }
}

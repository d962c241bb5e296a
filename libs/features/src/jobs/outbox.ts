import { Injectable } from '@nestjs/common';
import { gatheredJobs, type JobName, jobQueues, type QueueName } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { Log, Metrics } from '../core';
import {
  addFailure,
  deleteJobs,
  type Deliverable,
  type Gathered,
  gatherJobs,
  insertJob,
  type JobKind,
  listHeldKinds,
  listOldJobs,
  markWaiting,
  measureJobs,
  releaseJobs,
} from './outbox.store';
import { Pace } from './pace';
import { Queues } from './queues';

const BUSY = { jobs: 20, withinMs: 2000 };

/**
 * A job is a row, written in the transaction that asks for the work and deleted when the work is
 * done. The queue only delivers it, so a lost queue loses nothing, and handlers must be idempotent.
 *
 * A workspace has only a few jobs in each queue at once, and the rest wait here. So workspaces take
 * turns, and no backlog of one stands before another's job.
 */
@Injectable()
export class Outbox {
  private readonly pace = new Pace(BUSY.jobs, BUSY.withinMs);

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    metrics.collectors.push(() => this.measure(metrics));
  }

  async add(tx: Transaction, name: JobName, caseId: string | null, subjectId: string): Promise<void> {
    await insertJob(tx, name, caseId, subjectId);
    // The relay releases these a few seconds on, when others have joined them.
    if (gatheredJobs.includes(name) && this.pace.isFastAt(performance.now())) return;
    // The reply does not wait for the queue: if this delivery fails, the relay makes another.
    tx.afterCommit(() => {
      this.release({ workspaceId: tx.workspaceId, name }).catch((error: unknown) =>
        this.log.error('A job was not delivered', error),
      );
    });
  }

  /** Delivers again all that is older than `ageMs`. The queue ignores a job that it already holds. */
  async relay(ageMs: number): Promise<void> {
    const page = (afterId?: string): Promise<Rows.OutboxJob[]> =>
      this.database.outside((tx) => listOldJobs(tx, ageMs, afterId));
    const waitingIn = new Set<QueueName>();
    for (let rows = await page(); rows.length > 0; rows = await page(rows.at(-1)?.id)) {
      for (const row of rows) {
        await this.deliver(row);
        if (row.waiting) waitingIn.add(jobQueues[row.name as JobName]);
      }
    }
    // A short delay that was set before the clock was put back would last until it had caught up.
    for (const name of waitingIn) await this.queues.get(name).promoteJobs();
    for (const kind of await this.database.outside((tx) => listHeldKinds(tx, ageMs)))
      await this.release(kind);
  }

  /**
   * Takes the jobs of the same name and case that are still held back. They count as new, so the relay
   * delivers each by itself only if it is not settled soon.
   */
  async gather(job: JobKind & { caseId: string | null }): Promise<Gathered[]> {
    return gatheredJobs.includes(job.name as JobName)
      ? this.database.outside((tx) => gatherJobs(tx, job))
      : [];
  }

  async settle(ids: string[], kind: JobKind): Promise<void> {
    const next = await this.database.outside(async (tx) => {
      await deleteJobs(tx, ids);
      return releaseJobs(tx, kind);
    });
    for (const row of next) await this.deliver(row);
  }

  /** Lets its workspace's next job start, while this one waits for other work or to be retried. */
  async standAside(id: string): Promise<void> {
    for (const kind of await this.database.outside((tx) => markWaiting(tx, id))) await this.release(kind);
  }

  /** Returns how often the job has now failed. */
  async countFailure(id: string): Promise<number> {
    const failures = await this.database.outside((tx) => addFailure(tx, id));
    await this.standAside(id);
    return failures;
  }

  private async measure({ queueDepth, queueLag }: Metrics): Promise<void> {
    const groups = await this.database.outside(measureJobs);
    for (const name of Object.keys(jobQueues)) {
      const { count = 0, oldest = null } = groups.get(name) ?? {};
      queueDepth.set({ name }, count);
      queueLag.set({ name }, oldest ? (Date.now() - oldest.getTime()) / 1000 : 0);
    }
  }

  private async release(kind: JobKind): Promise<void> {
    for (const row of await this.database.outside((tx) => releaseJobs(tx, kind))) await this.deliver(row);
  }

  private async deliver({ id, name, workspaceId, caseId, subjectId }: Deliverable): Promise<void> {
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    await this.queues.get(jobQueues[name as JobName]).add(name, { workspaceId, caseId, subjectId }, options);
  }
}

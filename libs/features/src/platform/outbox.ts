import { Injectable } from '@nestjs/common';
import { type JobName, jobQueues, queueConcurrency } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { Log } from './log';
import { Queues } from './queues';

const RELAY_PAGE_SIZE = 500;

type Deliverable = Pick<Rows.OutboxJob, 'id' | 'name' | 'workspaceId' | 'caseId' | 'subjectId'>;

/**
 * A job is a row, written in the transaction that asks for the work and deleted when the work is
 * done. The queue only delivers it, so a lost queue loses nothing, and handlers must be idempotent.
 *
 * A workspace has only a few jobs in each queue at once, and the rest wait here. So workspaces take
 * turns, and no backlog of one stands before another's job.
 */
@Injectable()
export class Outbox {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly log: Log,
  ) {}

  async add(tenant: Tenant, name: JobName, caseId: string | null, subjectId: string): Promise<void> {
    await tenant.db.outboxJob.createMany({ data: { name, caseId, subjectId } });
    // The reply does not wait for the queue: if this delivery fails, the relay makes another.
    tenant.afterCommit(() => {
      this.release({ workspaceId: tenant.workspaceId, name }).catch((error: unknown) =>
        this.log.error('A job was not delivered', error),
      );
    });
  }

  /** Delivers again all that is older than `ageMs`. The queue ignores a job that it already holds. */
  async relay(ageMs: number): Promise<void> {
    const createdAt = { lte: new Date(Date.now() - ageMs) };
    let rows: Rows.OutboxJob[] = [];
    do {
      rows = await this.database.global.outboxJob.findMany({
        where: { released: true, createdAt, id: { gt: rows.at(-1)?.id } },
        orderBy: { id: 'asc' },
        take: RELAY_PAGE_SIZE,
      });
      for (const row of rows) await this.deliver(row);
    } while (rows.length === RELAY_PAGE_SIZE);
    const held = await this.database.global.outboxJob.groupBy({
      by: ['workspaceId', 'name'],
      where: { released: false, createdAt },
    });
    for (const kind of held) await this.release(kind);
  }

  /** Where this commit is lost in a crash the job is only delivered again, so it does not wait for the disk. */
  async settle(id: string): Promise<void> {
    const rows = await this.database.global.$queryRaw<{ workspaceId: string; name: string }[]>`
      DELETE FROM outbox_jobs WHERE id = ${id}::uuid
      RETURNING workspace_id AS "workspaceId", name, set_config('synchronous_commit', 'off', true)`;
    for (const row of rows) await this.release(row);
  }

  /** Gives a job's place to its workspace's next, while it waits for other work or to be retried. */
  async standAside(id: string): Promise<void> {
    const rows = await this.database.global.outboxJob.updateManyAndReturn({
      where: { id, waiting: false },
      data: { waiting: true },
    });
    for (const row of rows) await this.release(row);
  }

  /** Returns how often the job has now failed. */
  async countFailure(id: string): Promise<number> {
    const [row] = await this.database.global.outboxJob.updateManyAndReturn({
      where: { id },
      data: { failures: { increment: 1 } },
    });
    await this.standAside(id);
    return row?.failures ?? 0;
  }

  private async release({ workspaceId, name }: { workspaceId: string; name: string }): Promise<void> {
    const queue = jobQueues[name as JobName];
    const names = (Object.keys(jobQueues) as JobName[]).filter((other) => jobQueues[other] === queue);
    const share = queueConcurrency[queue] / queueConcurrency.runs;
    const rows = await this.database.global.$queryRaw<Deliverable[]>`
      SELECT id, name, workspace_id AS "workspaceId", case_id AS "caseId", subject_id AS "subjectId"
      FROM release_jobs(${workspaceId}::uuid, ${names}::text[], ${share}::float8) ORDER BY id`;
    for (const row of rows) await this.deliver(row);
  }

  private async deliver({ id, name, workspaceId, caseId, subjectId }: Deliverable): Promise<void> {
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    await this.queues.get(jobQueues[name as JobName]).add(name, { workspaceId, caseId, subjectId }, options);
  }
}

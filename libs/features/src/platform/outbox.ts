import { Injectable } from '@nestjs/common';
import { type JobName, jobQueues } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { Log } from './log';
import { Queues } from './queues';

const RELAY_PAGE_SIZE = 500;

/**
 * A job is a row, written in the transaction that asks for the work and deleted when the work is
 * done. The queue only delivers it, so a lost queue loses nothing, and handlers must be idempotent.
 */
@Injectable()
export class Outbox {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly log: Log,
  ) {}

  async add(tenant: Tenant, name: JobName, caseId: string | null, subjectId: string): Promise<void> {
    const row = await tenant.db.outboxJob.create({ data: { name, caseId, subjectId } });
    // The reply does not wait for the queue: if this delivery fails, the relay makes another.
    tenant.afterCommit(() => {
      this.deliver(row).catch((error: unknown) => this.log.error('A job was not delivered', error));
    });
  }

  /** Delivers again all that is older than `ageMs`. The queue ignores a job that it already holds. */
  async relay(ageMs: number): Promise<void> {
    const createdAt = { lte: new Date(Date.now() - ageMs) };
    let rows: Rows.OutboxJob[] = [];
    do {
      rows = await this.database.global.outboxJob.findMany({
        where: { createdAt, id: { gt: rows.at(-1)?.id } },
        orderBy: { id: 'asc' },
        take: RELAY_PAGE_SIZE,
      });
      for (const row of rows) await this.deliver(row);
    } while (rows.length === RELAY_PAGE_SIZE);
  }

  async settle(id: string): Promise<void> {
    await this.database.global.$executeRaw`DELETE FROM outbox_jobs WHERE id = ${id}::uuid`;
  }

  /** Returns how often the job has now failed. */
  async countFailure(id: string): Promise<number> {
    const [row] = await this.database.global.outboxJob.updateManyAndReturn({
      where: { id },
      data: { failures: { increment: 1 } },
    });
    return row?.failures ?? 0;
  }

  private async deliver({ id, name, workspaceId, caseId, subjectId }: Rows.OutboxJob): Promise<void> {
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    await this.queues.get(jobQueues[name as JobName]).add(name, { workspaceId, caseId, subjectId }, options);
  }
}

import { Injectable } from '@nestjs/common';
import { gatheredJobs, type JobName, jobQueues, queueConcurrency } from '@trails/contracts';
import { Database, type Rows, type Sql, type SqlTenant } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { Log } from './log';
import { Pace } from './pace';
import { Queues } from './queues';

const RELAY_PAGE_SIZE = 500;
const MOST_GATHERED = 50;
const BUSY = { jobs: 20, withinMs: 2000 };

type Deliverable = Pick<Rows.OutboxJob, 'id' | 'name' | 'workspaceId' | 'caseId' | 'subjectId'>;
type Gathered = Pick<Rows.OutboxJob, 'id' | 'subjectId'>;
type Kind = Pick<Rows.OutboxJob, 'name' | 'workspaceId'>;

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
  ) {}

  async add(tenant: SqlTenant, name: JobName, caseId: string | null, subjectId: string): Promise<void> {
    await tenant.sql`
      INSERT INTO outbox_jobs (id, name, case_id, subject_id)
      VALUES (${timeOrderedId()}::uuid, ${name}, ${caseId}::uuid, ${subjectId})`;
    // The relay releases these a few seconds on, when others have joined them.
    if (gatheredJobs.includes(name) && this.pace.isFastAt(performance.now())) return;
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

  /**
   * Takes the jobs of the same name and case that are still held back. They count as new, so the relay
   * delivers each by itself only if it is not settled soon.
   */
  async gather({ workspaceId, caseId, name }: Kind & { caseId: string | null }): Promise<Gathered[]> {
    if (!gatheredJobs.includes(name as JobName)) return [];
    return this.database.globalSql(
      (sql) => sql<Gathered>`
        UPDATE outbox_jobs SET released = true, created_at = now() WHERE id = ANY (ARRAY(
          SELECT id FROM outbox_jobs
          WHERE workspace_id = ${workspaceId}::uuid AND NOT released AND name = ${name} AND case_id = ${caseId}::uuid
          ORDER BY id LIMIT ${MOST_GATHERED} FOR UPDATE SKIP LOCKED
        )) RETURNING id, subject_id AS "subjectId", set_config('synchronous_commit', 'off', true)`,
    );
  }

  /** Where this commit is lost in a crash the job is only delivered again, so it does not wait for the disk. */
  async settle(ids: string[], kind: Kind): Promise<void> {
    const [, next] = await this.database.globalSql((sql) =>
      Promise.all([
        sql`DELETE FROM outbox_jobs WHERE id = ANY (${ids}::uuid[]) RETURNING set_config('synchronous_commit', 'off', true)`,
        releaseJobs(sql, kind),
      ]),
    );
    for (const row of next) await this.deliver(row);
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

  private async release(kind: Kind): Promise<void> {
    for (const row of await this.database.globalSql((sql) => releaseJobs(sql, kind))) await this.deliver(row);
  }

  private async deliver({ id, name, workspaceId, caseId, subjectId }: Deliverable): Promise<void> {
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    await this.queues.get(jobQueues[name as JobName]).add(name, { workspaceId, caseId, subjectId }, options);
  }
}

/** Marks as many of a workspace's jobs as its share of their queue has room for, and returns them. */
function releaseJobs(sql: Sql, { workspaceId, name }: Kind): Promise<Deliverable[]> {
  const queue = jobQueues[name as JobName];
  const names = (Object.keys(jobQueues) as JobName[]).filter((other) => jobQueues[other] === queue);
  const share = queueConcurrency[queue] / queueConcurrency.runs;
  return sql<Deliverable>`
    SELECT id, name, workspace_id AS "workspaceId", case_id AS "caseId", subject_id AS "subjectId"
    FROM release_jobs(${workspaceId}::uuid, ${names}::text[], ${share}::float8) ORDER BY id`;
}

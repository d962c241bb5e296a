import { type JobName, jobQueues, queueConcurrency } from '@trails/contracts';
import { column, type Rows, type Transaction } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { lately } from '../core';

const RELAY_PAGE_SIZE = 500;
const MOST_GATHERED = 50;

export type Deliverable = Pick<Rows.OutboxJob, 'id' | 'name' | 'workspaceId' | 'caseId' | 'subjectId'>;
export type JobKind = Pick<Rows.OutboxJob, 'name' | 'workspaceId'>;
export type Gathered = Pick<Rows.OutboxJob, 'id' | 'subjectId'>;

export async function insertJob(
  { db }: Transaction,
  name: JobName,
  caseId: string | null,
  subjectId: string,
): Promise<void> {
  await db.outboxJob.createMany({ data: { id: timeOrderedId(), name, caseId, subjectId } });
}

/** Of the workspace, or of one of its cases. */
export function countJobs({ db, workspaceId }: Transaction, caseId?: string): Promise<number> {
  return db.outboxJob.count({ where: { workspaceId, caseId } });
}

export function listJobs(
  { db, workspaceId }: Transaction,
  name: JobName,
  caseId?: string,
): Promise<Rows.OutboxJob[]> {
  return db.outboxJob.findMany({ where: { workspaceId, name, caseId } });
}

export async function measureJobs({
  db,
}: Transaction): Promise<Map<string, { count: number; oldest: Date | null }>> {
  const groups = await db.outboxJob.groupBy({ by: ['name'], _count: true, _min: { createdAt: true } });
  return new Map(groups.map(({ name, _count, _min }) => [name, { count: _count, oldest: _min.createdAt }]));
}

/** A page of the released jobs that are older than `ageMs`. */
export function listOldJobs({ db }: Transaction, ageMs: number, afterId?: string): Promise<Rows.OutboxJob[]> {
  return db.outboxJob.findMany({
    where: { released: true, NOT: { createdAt: lately(ageMs) }, id: { gt: afterId } },
    orderBy: { id: 'asc' },
    take: RELAY_PAGE_SIZE,
  });
}

export async function listHeldKinds({ db }: Transaction, ageMs: number): Promise<JobKind[]> {
  const kinds = await db.outboxJob.groupBy({
    by: ['workspaceId', 'name'],
    where: { released: false, NOT: { createdAt: lately(ageMs) } },
  });
  return kinds;
}

export function gatherJobs(
  tx: Transaction,
  { workspaceId, caseId, name }: JobKind & { caseId: string | null },
): Promise<Gathered[]> {
  return tx.rows({ id: column.text, subjectId: column.text })`
    UPDATE outbox_jobs SET released = true, created_at = now() WHERE id = ANY (ARRAY(
      SELECT id FROM outbox_jobs
      WHERE workspace_id = ${workspaceId}::uuid AND NOT released AND name = ${name} AND case_id = ${caseId}::uuid
      ORDER BY id LIMIT ${MOST_GATHERED} FOR UPDATE SKIP LOCKED
    )) RETURNING id, subject_id AS "subjectId"`;
}

export async function deleteJobs({ db }: Transaction, ids: string[]): Promise<void> {
  await db.outboxJob.deleteMany({ where: { id: { in: ids } } });
}

/** Returns nothing where the job was waiting already. */
export function markWaiting({ db }: Transaction, id: string): Promise<JobKind[]> {
  return db.outboxJob.updateManyAndReturn({ where: { id, waiting: false }, data: { waiting: true } });
}

export async function addFailure({ db }: Transaction, id: string): Promise<number> {
  const rows = await db.outboxJob.updateManyAndReturn({
    where: { id },
    data: { failures: { increment: 1 } },
  });
  return rows.at(0)?.failures ?? 0;
}

/**
 * Marks as many of a workspace's jobs as its share of their queue has room for, and returns them. The commit
 * does not wait for the disk: if it is lost, they are only delivered again.
 */
export function releaseJobs(tx: Transaction, { workspaceId, name }: JobKind): Promise<Deliverable[]> {
  const queue = jobQueues[name as JobName];
  const names = (Object.keys(jobQueues) as JobName[]).filter((other) => jobQueues[other] === queue);
  const share = queueConcurrency[queue] / queueConcurrency.runs;
  const { text, textOrNull } = column;
  return tx.rows({ id: text, name: text, workspaceId: text, caseId: textOrNull, subjectId: text })`
    SELECT id, name, workspace_id AS "workspaceId", case_id AS "caseId", subject_id AS "subjectId"
    FROM release_jobs(${workspaceId}::uuid, ${names}::text[], ${share}::float8) ORDER BY id`;
}

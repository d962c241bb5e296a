import type { Warmth } from '@trails/contracts';
import { column, Prisma, type Rows, type Transaction } from '@trails/database';
import type { Displacement } from '@trails/ledger';
import type { RunKey } from '../runs';

export type InfluenceRow = Pick<
  Rows.RunInfluence,
  'contributionId' | 'contributorId' | 'kind' | 'likeness' | 'amount'
>;

/** What a run found when it turned to the commons. */
export interface StoredReading {
  state: Warmth;
  commonsVersion: number | null;
  influences: InfluenceRow[];
}

/** The weightiest influence comes first. */
export async function findRunReading({ db }: Transaction, runId: string): Promise<StoredReading | null> {
  const influences = {
    select: { contributionId: true, contributorId: true, kind: true, likeness: true, amount: true },
    orderBy: [{ amount: 'desc' }, { contributionId: 'asc' }],
  } satisfies Prisma.RunReading$influencesArgs;
  const row = await db.runReading.findUnique({
    where: { runId },
    select: { state: true, commonsVersion: true, influences },
  });
  return row as StoredReading | null;
}

/** A second delivery of a job replaces the manifest, and so the reading with it. Every run stores up to hundreds of rows. */
export async function storeRunReading(
  { db }: Transaction,
  { caseId, runId }: RunKey,
  { state, commonsVersion, influences }: StoredReading,
): Promise<void> {
  await db.runReading.deleteMany({ where: { runId } });
  await db.$executeRaw`
    WITH reading AS (
      INSERT INTO run_readings (case_id, run_id, state, commons_version)
      VALUES (${caseId}::uuid, ${runId}::uuid, ${state}, ${commonsVersion}::integer)
    )
    INSERT INTO run_influences (case_id, run_id, contribution_id, contributor_id, kind, likeness, amount)
    SELECT ${caseId}::uuid, ${runId}::uuid, * FROM json_to_recordset(${JSON.stringify(influences)}::json)
      AS source ("contributionId" uuid, "contributorId" uuid, kind text, likeness integer, amount integer)`;
}

/** How many runs read any of the contributions, and the newest of them. A revert may name a million. */
export async function findInfluencedRuns(
  tx: Transaction,
  caseId: string,
  contributionIds: string[],
  limit: number,
): Promise<{ count: number; ids: string[] }> {
  const runs = await tx.rows({ id: column.text, total: column.number })`
    SELECT run_id AS id, count(*) OVER ()::int AS total FROM run_influences
    WHERE case_id = ${caseId}::uuid AND contribution_id = ANY (${contributionIds}::uuid[])
    GROUP BY run_id ORDER BY run_id DESC LIMIT ${limit}`;
  return { count: runs.at(0)?.total ?? 0, ids: runs.map(({ id }) => id) };
}

export async function storeDisplaced(
  { db }: Transaction,
  runId: string,
  displaced: Displacement[],
): Promise<void> {
  await db.runReading.updateMany({
    where: { runId },
    data: { displaced: displaced as unknown as Prisma.JsonArray },
  });
}

export async function findDisplaced({ db }: Transaction, runId: string): Promise<Displacement[]> {
  const row = await db.runReading.findUnique({ where: { runId }, select: { displaced: true } });
  return (row?.displaced ?? []) as unknown as Displacement[];
}

export async function setTwinOwed({ db }: Transaction, runIds: string[], twinOwed: boolean): Promise<void> {
  await db.runReading.updateMany({ where: { runId: { in: runIds } }, data: { twinOwed } });
}

/** The ids of the runs whose twins met a broken chain. */
export async function listOwedTwins({ db }: Transaction, caseId: string): Promise<string[]> {
  const rows = await db.runReading.findMany({ where: { caseId, twinOwed: true }, select: { runId: true } });
  return rows.map(({ runId }) => runId);
}

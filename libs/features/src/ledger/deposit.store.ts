import { column, type Rows, type Transaction } from '@trails/database';
import type { depositRowsOf } from '@trails/ledger';

/** One parameter for all rows, because Prisma's own inserts cost more for each row than the walk does. */
export async function insertDeposits(
  { db }: Transaction,
  caseId: string,
  rows: ReturnType<typeof depositRowsOf>,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO deposits (case_id, contribution_id, contributor_id, day, scorer, topic, target, target_id, amount, tick)
    SELECT ${caseId}::uuid, * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS deposit (
      "contributionId" uuid, "contributorId" uuid, day integer, scorer text, topic text,
      target text, "targetId" text, amount integer, tick integer
    )`;
}

/** One digest for each contribution's rows, by its id, so that unchanged rows never leave Postgres. */
export async function digestDeposits(tx: Transaction, caseId: string): Promise<Map<string, string>> {
  const [{ groups }] = await tx.rows({ groups: column.textOrNull })`
    SELECT string_agg(contribution_id || ' ' || digest, ',') AS groups FROM (
      SELECT contribution_id, encode(sha256(convert_to(
        count(*) || ' ' || string_agg(line, E'\n' ORDER BY line COLLATE "C"), 'UTF8')), 'base64') AS digest
      FROM (
        SELECT contribution_id,
          concat_ws(' ', contributor_id, day, amount, coalesce(tick::text, '-'), scorer, topic, target, target_id) AS line
        FROM deposits WHERE case_id = ${caseId}::uuid
      ) lines GROUP BY contribution_id
    ) digests`;
  return new Map(groups?.split(',').map((group) => group.split(' ') as [string, string]));
}

export function listDeposits(
  { db }: Transaction,
  caseId: string,
  contributionIds: string[],
): Promise<Omit<Rows.Deposit, 'workspaceId' | 'caseId'>[]> {
  return db.deposit.findMany({
    where: { caseId, contributionId: { in: contributionIds } },
    omit: { workspaceId: true, caseId: true },
  });
}

/** Moves rows to `set_aside_deposits`, whole, under the record that says why. */
export async function setDepositsAside({ db }: Transaction, recordId: string, ids: string[]): Promise<void> {
  await db.$executeRaw`
    WITH removed AS (DELETE FROM deposits WHERE id = ANY (${ids}::bigint[]) RETURNING *)
    INSERT INTO set_aside_deposits (case_id, record_id, deposit_id, deposit)
    SELECT case_id, ${recordId}::uuid, id, to_json(removed) FROM removed`;
}

import type { SqlTenant } from '@trails/database';
import type { depositRowsOf } from '@trails/ledger';

/** One parameter for all rows, because Prisma's own inserts cost more for each row than the walk does. */
export async function insertDeposits(
  { sql }: SqlTenant,
  caseId: string,
  rows: ReturnType<typeof depositRowsOf>,
): Promise<void> {
  await sql`
    INSERT INTO deposits (case_id, contribution_id, contributor_id, day, scorer, topic, target, target_id, amount, tick)
    SELECT ${caseId}::uuid, * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS deposit (
      "contributionId" uuid, "contributorId" uuid, day integer, scorer text, topic text,
      target text, "targetId" text, amount integer, tick integer
    )`;
}

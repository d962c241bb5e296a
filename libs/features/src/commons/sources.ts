import { randomBytes } from 'node:crypto';
import type { DepositTarget, MarkLabel, Topic } from '@trails/contracts';
import type { Rows, SqlTenant } from '@trails/database';
import { type Mark, utcDay } from '@trails/ledger';
import type { Manifest } from '@trails/swarm';
import { lockCase } from '../platform/case-feed';

export interface StoredColdRun {
  contributorId: string;
  graphVersion: number;
  manifest: Manifest;
  receipts: Uint8Array;
}

/** The secret behind a case's salted hashes. It is made on first use, and no route returns it. */
export async function caseSalt(tenant: SqlTenant, caseId: string): Promise<string> {
  const { sql } = tenant;
  const read = async (): Promise<string | undefined> =>
    (await sql<{ salt: string }>`SELECT salt FROM case_salts WHERE case_id = ${caseId}::uuid`).at(0)?.salt;
  const known = await read();
  if (known) return known;
  // Else a first mark would hold this row and wait for the case, while a twin held the case and waited for the row.
  await lockCase(tenant, caseId);
  await sql`
    INSERT INTO case_salts (case_id, salt) VALUES (${caseId}::uuid, ${randomBytes(16).toString('hex')})
    ON CONFLICT DO NOTHING`;
  return (await read()) as string;
}

/** The run behind a contribution; undefined when it is missing or pruned. */
export async function readColdRun(
  { sql }: SqlTenant,
  caseId: string,
  id: string,
): Promise<StoredColdRun | undefined> {
  const [row] = await sql<StoredColdRun | undefined>`
    SELECT contributor_id AS "contributorId", graph_version AS "graphVersion", manifest, receipts
    FROM cold_runs WHERE case_id = ${caseId}::uuid AND id = ${id}::uuid`;
  return row?.manifest && row.receipts ? row : undefined;
}

export function markOf(row: Rows.Mark): Mark {
  return {
    id: row.id,
    contributorId: row.authorId,
    day: utcDay(row.createdAt.getTime()),
    hypothesisId: row.hypothesisId,
    target: row.target as DepositTarget,
    targetId: row.targetId,
    label: row.label as MarkLabel | null,
    topic: row.topic as Topic,
  };
}

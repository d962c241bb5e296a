import { randomBytes } from 'node:crypto';
import type { DepositTarget, MarkLabel, Topic } from '@trails/contracts';
import type { Rows, Tenant } from '@trails/database';
import { type Mark, utcDay } from '@trails/ledger';
import type { Manifest } from '@trails/swarm';

export interface StoredColdRun {
  contributorId: string;
  graphVersion: number;
  manifest: Manifest;
  receipts: Uint8Array;
}

/** The secret behind a case's salted hashes. It is made on first use, and no route returns it. */
export async function caseSalt({ db }: Tenant, caseId: string): Promise<string> {
  const known = await db.caseSalt.findUnique({ where: { caseId } });
  if (known) return known.salt;
  await db.caseSalt.createMany({
    data: { caseId, salt: randomBytes(16).toString('hex') },
    skipDuplicates: true,
  });
  return (await db.caseSalt.findUniqueOrThrow({ where: { caseId } })).salt;
}

/** The run behind a contribution; undefined when it is missing or pruned. */
export async function readColdRun(
  { db }: Tenant,
  caseId: string,
  id: string,
): Promise<StoredColdRun | undefined> {
  const row = await db.coldRun.findFirst({ where: { caseId, id } });
  if (!row?.manifest || !row.receipts) return undefined;
  const { contributorId, graphVersion, manifest, receipts } = row;
  return { contributorId, graphVersion, manifest: manifest as unknown as Manifest, receipts };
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

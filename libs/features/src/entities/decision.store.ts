import type { EntityType } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { Erasure } from '../redaction';

export interface Decision {
  entityId: string;
  label: string;
  type?: EntityType;
  isHidden: boolean;
}

export interface RefusedPair {
  entityId: string;
  otherId: string;
  labels: string[];
}

/** Oldest first. */
export async function listDecisions({ db }: Transaction, caseId: string): Promise<Decision[]> {
  const rows = await db.entityDecision.findMany({
    where: { caseId },
    orderBy: [{ decidedAt: 'asc' }, { entityId: 'asc' }],
  });
  return rows.map(({ entityId, label, type, isHidden }) => ({
    entityId,
    label,
    type: (type as EntityType | null) ?? undefined,
    isHidden,
  }));
}

export async function insertDecisions(
  { db }: Transaction,
  caseId: string,
  decisions: Decision[],
): Promise<void> {
  // A millisecond apart, so that they keep their order.
  const first = Date.now() - decisions.length;
  const data = decisions.map((decision, at) => ({ caseId, ...decision, decidedAt: new Date(first + at) }));
  await db.entityDecision.createMany({ data, skipDuplicates: true });
}

export async function deleteDecisions(
  { db }: Transaction,
  caseId: string,
  entityIds: string[],
): Promise<void> {
  await db.entityDecision.deleteMany({ where: { caseId, entityId: { in: entityIds } } });
}

export function listRefusedPairs({ db }: Transaction, caseId: string): Promise<RefusedPair[]> {
  return db.refusedDuplicate.findMany({
    where: { caseId },
    select: { entityId: true, otherId: true, labels: true },
    orderBy: [{ entityId: 'asc' }, { otherId: 'asc' }],
  });
}

export async function insertRefusedPairs(
  { db }: Transaction,
  caseId: string,
  pairs: RefusedPair[],
): Promise<void> {
  await db.refusedDuplicate.createMany({
    data: pairs.map((pair) => ({ caseId, ...pair })),
    skipDuplicates: true,
  });
}

/** Deletes what was decided about a name that only the erased documents held. */
export async function eraseEntityDecisions(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const [decisions, pairs] = [await listDecisions(tx, caseId), await listRefusedPairs(tx, caseId)];
  const labels = [...decisions.map(({ label }) => label), ...pairs.flatMap((pair) => pair.labels)];
  const lost = [...(await erasure.absent(labels.filter((label) => erasure.held(label))))];
  await tx.db.entityDecision.deleteMany({ where: { caseId, label: { in: lost } } });
  await tx.db.refusedDuplicate.deleteMany({ where: { caseId, labels: { hasSome: lost } } });
}

import type { RunNarrative } from '@trails/contracts';
import { Prisma, type Transaction } from '@trails/database';
import { documentIdsOf } from '@trails/graph';
import type { CacheEntry, Scored } from '@trails/models';
import type { Judgements } from '@trails/swarm';
import type { Erasure } from '../redaction';
import { forgetCallKeys } from './charge.store';

export async function readJudgements(
  { db }: Transaction,
  caseId: string,
  keys: string[],
): Promise<Map<string, unknown>> {
  const rows = await db.judgement.findMany({
    where: { caseId, key: { in: keys } },
    select: { key: true, value: true },
  });
  return new Map(rows.map(({ key, value }) => [key, value]));
}

export async function insertJudgements(
  { db }: Transaction,
  caseId: string,
  entries: CacheEntry[],
): Promise<void> {
  const data = entries.map((entry) => ({ ...entry, caseId, value: entry.value as Prisma.InputJsonValue }));
  await db.judgement.createMany({ data, skipDuplicates: true });
}

export async function findScoreSet(
  { db }: Transaction,
  runId: string,
): Promise<{ judgements: Judgements; rationales: Map<string, string> } | null> {
  const row = await db.scoreSet.findUnique({ where: { runId } });
  return (
    row && {
      judgements: row.judgements as unknown as Judgements,
      rationales: new Map(Object.entries(row.rationales as Record<string, string>)),
    }
  );
}

export async function storeScoreSet(
  { db }: Transaction,
  caseId: string,
  runId: string,
  { judgements, rationales }: Pick<Scored, 'judgements' | 'rationales'>,
): Promise<void> {
  if (!judgements) return;
  const documentIds = [...new Set([...rationales.keys()].flatMap(documentIdsOf))];
  await db.scoreSet.createMany({
    data: {
      runId,
      caseId,
      judgements: judgements as unknown as Prisma.InputJsonObject,
      rationales: Object.fromEntries(rationales),
      documentIds,
    },
  });
}

export async function copyScoreSet({ db }: Transaction, fromRunId: string, runId: string): Promise<void> {
  const row = await db.scoreSet.findUnique({ where: { runId: fromRunId } });
  if (row) await db.scoreSet.createMany({ data: { ...(row as Prisma.ScoreSetCreateManyInput), runId } });
}

export async function findNarrative({ db }: Transaction, runId: string): Promise<RunNarrative | null> {
  return ((await db.narrative.findUnique({ where: { runId } }))?.content ?? null) as RunNarrative | null;
}

/** The first one of a run stands. */
export async function insertNarrative(
  { db }: Transaction,
  data: Prisma.NarrativeCreateManyInput,
): Promise<void> {
  await db.narrative.createMany({ data, skipDuplicates: true });
}

/** Removes whatever a model made of erased documents: vectors, judgements, rationales and narratives. */
export async function eraseModelWork(tx: Transaction, { caseId, documentIds }: Erasure): Promise<void> {
  const where = { caseId, documentIds: { hasSome: documentIds } };
  await forgetCallKeys(
    tx,
    (await tx.db.judgement.findMany({ where, select: { key: true } })).map(({ key }) => key),
  );
  await tx.db.judgement.deleteMany({ where });
  await tx.db.narrative.deleteMany({ where });
  await tx.db.scoreSet.updateMany({ where, data: { rationales: {} } });
}

/** A model's framings, rationales and narratives repeat a run's question. Framings rest on no document. */
export async function forgetModelWork({ db }: Transaction, caseId: string, runIds: string[]): Promise<void> {
  const where = { runId: { in: runIds } };
  const judged = await db.scoreSet.findMany({ where, select: { documentIds: true } });
  const hasSome = [...new Set(judged.flatMap(({ documentIds }) => documentIds))];
  await db.judgement.deleteMany({
    where: { caseId, OR: [{ documentIds: { isEmpty: true } }, { documentIds: { hasSome } }] },
  });
  await db.narrative.deleteMany({ where });
  await db.scoreSet.updateMany({ where, data: { rationales: {} } });
}

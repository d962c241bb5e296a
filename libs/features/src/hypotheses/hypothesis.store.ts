import type { Hypothesis } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { found } from '../core';

export interface HypothesisFields {
  text: string;
  framings?: string[];
}

const select = { id: true, text: true, framings: true, revision: true } as const;

export function listHypotheses({ db }: Transaction, caseId: string, ids?: string[]): Promise<Hypothesis[]> {
  return db.hypothesis.findMany({ where: { caseId, id: { in: ids } }, select, orderBy: { id: 'asc' } });
}

export async function getHypothesis({ db }: Transaction, caseId: string, id: string): Promise<Hypothesis> {
  return found(await db.hypothesis.findFirst({ where: { caseId, id }, select }), 'hypothesis');
}

/** The same words are the same hypothesis, so its runs and marks stay together. */
export function findHypothesis(
  { db }: Transaction,
  caseId: string,
  { text, framings }: HypothesisFields,
): Promise<Hypothesis | null> {
  return db.hypothesis.findFirst({
    where: { caseId, text, framings: framings && { equals: framings } },
    select,
    orderBy: { id: 'asc' },
  });
}

export function insertHypothesis(
  { db }: Transaction,
  caseId: string,
  { text, framings = [] }: HypothesisFields,
): Promise<Hypothesis> {
  return db.hypothesis.create({ data: { id: timeOrderedId(), caseId, text, framings }, select });
}

export function rewordHypothesis(
  { db }: Transaction,
  id: string,
  { text, framings = [] }: HypothesisFields,
): Promise<Hypothesis> {
  return db.hypothesis.update({
    where: { id },
    data: { text, framings, revision: { increment: 1 } },
    select,
  });
}

export async function listModelProposedIds({ db }: Transaction, caseId: string): Promise<string[]> {
  return (
    await db.hypothesis.findMany({ where: { caseId, proposedByModel: true }, select: { id: true } })
  ).map(({ id }) => id);
}

export async function markProposedByModel(
  { db }: Transaction,
  caseId: string,
  { ids, texts }: { ids: string[]; texts: string[] },
): Promise<void> {
  await db.hypothesis.updateMany({
    where: { caseId, OR: [{ id: { in: ids } }, { text: { in: texts } }] },
    data: { proposedByModel: true },
  });
}

import { isDeepStrictEqual } from 'node:util';
import { type Hypothesis, type HypothesisState, isSameWording, type PageQuery } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { found, uuidCursor } from '../core';

export interface HypothesisFields {
  text: string;
  framings?: string[];
}

const select = { id: true, text: true, framings: true, revision: true, state: true } as const;

/** With the plain questions and the archived hypotheses. */
export function listHypotheses({ db }: Transaction, caseId: string, ids?: string[]): Promise<Hypothesis[]> {
  return db.hypothesis.findMany({
    where: { caseId, id: { in: ids } },
    select,
    orderBy: { id: 'asc' },
  }) as Promise<Hypothesis[]>;
}

export async function getHypothesis({ db }: Transaction, caseId: string, id: string): Promise<Hypothesis> {
  return found(await db.hypothesis.findFirst({ where: { caseId, id }, select }), 'hypothesis') as Hypothesis;
}

export function listActiveHypotheses({ db }: Transaction, caseId: string): Promise<Hypothesis[]> {
  return db.hypothesis.findMany({
    where: { caseId, state: 'active' },
    select,
    orderBy: [{ position: 'asc' }, { id: 'asc' }],
  }) as Promise<Hypothesis[]>;
}

export function pageOfHypotheses(
  { db }: Transaction,
  caseId: string,
  query: PageQuery & { state?: HypothesisState },
): Promise<Hypothesis[]> {
  return db.hypothesis.findMany({
    where: { caseId, state: query.state, id: { lt: uuidCursor(query) } },
    select,
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  }) as Promise<Hypothesis[]>;
}

/** The same words are the same hypothesis, so its runs and marks stay together. An active one is found first. */
export async function findHypothesis(
  { db }: Transaction,
  caseId: string,
  { text, framings }: HypothesisFields,
): Promise<Hypothesis | undefined> {
  const candidates = (await db.hypothesis.findMany({
    where: { caseId, OR: [{ state: { in: ['active', 'archived'] } }, { text }] },
    select,
    orderBy: [{ state: 'asc' }, { id: 'asc' }],
  })) as Hypothesis[];
  const alike = candidates.filter((each) => isSameWording(each.text, text));
  return alike.find((each) => isDeepStrictEqual(each.framings, framings)) ?? alike.at(0);
}

export function insertQuestion(
  { db }: Transaction,
  caseId: string,
  { text, framings = [] }: HypothesisFields,
): Promise<Hypothesis> {
  const data = { id: timeOrderedId(), caseId, text, framings, state: 'question' };
  return db.hypothesis.create({ data, select }) as Promise<Hypothesis>;
}

/** It goes to the end of the order. */
export async function updateState(
  { db }: Transaction,
  caseId: string,
  id: string,
  state: HypothesisState,
): Promise<Hypothesis> {
  const { _max } = await db.hypothesis.aggregate({
    where: { caseId, state: 'active' },
    _max: { position: true },
  });
  const data = { state, position: (_max.position ?? 0) + 1 };
  return (await db.hypothesis.update({ where: { id }, data, select })) as Hypothesis;
}

export async function updateOrder({ db }: Transaction, caseId: string, ids: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE hypotheses SET position = place FROM unnest(${ids}::uuid[]) WITH ORDINALITY AS placed (placed_id, place)
    WHERE case_id = ${caseId}::uuid AND id = placed_id`;
}

export async function outdateEarlierWork({ db }: Transaction, id: string): Promise<void> {
  await db.hypothesis.update({ where: { id }, data: { rewordingId: timeOrderedId() } });
}

/** Tells whether a run or a mark was made before its hypothesis came to mean something else. */
export async function readRewordings(
  { db }: Transaction,
  caseId: string,
): Promise<(work: { id: string; hypothesisId: string }) => boolean> {
  const rows = await db.hypothesis.findMany({
    where: { caseId, rewordingId: { not: null } },
    select: { id: true, rewordingId: true },
  });
  const rewordingIds = new Map(rows.map(({ id, rewordingId }) => [id, rewordingId]));
  return ({ id, hypothesisId }) => id < (rewordingIds.get(hypothesisId) ?? '');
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
  }) as Promise<Hypothesis>;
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

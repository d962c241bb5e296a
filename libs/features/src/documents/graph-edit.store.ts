import type { GraphEdit, PageQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { numberCursor } from '../core';

/** Each holds the edit as its analyst made it, and as the graph takes it. Both are null once it is erased. */
export type EditRow = Omit<Rows.GraphEdit, 'typed' | 'prepared'> & {
  typed: GraphEdit | null;
  prepared: GraphEdit | null;
};

async function listEditRows({ db }: Transaction, query: Prisma.GraphEditFindManyArgs): Promise<EditRow[]> {
  return (await db.graphEdit.findMany({ orderBy: { addedIn: 'asc' }, ...query })) as EditRow[];
}

/** Oldest first, with those that were undone. */
export const listEditsEver = (tx: Transaction, caseId: string): Promise<EditRow[]> =>
  listEditRows(tx, { where: { caseId } });

/** Oldest first: those of a graph version, or of today. */
export function listEditsInForce(tx: Transaction, caseId: string, version?: number): Promise<EditRow[]> {
  const undoneLater = version === undefined ? [] : [{ removedIn: { gt: version } }];
  return listEditRows(tx, {
    where: { caseId, addedIn: { lte: version }, OR: [{ removedIn: null }, ...undoneLater] },
  });
}

export function pageOfEdits(tx: Transaction, caseId: string, query: PageQuery): Promise<EditRow[]> {
  return listEditRows(tx, {
    where: { caseId, removedIn: null, addedIn: { lt: numberCursor(query) } },
    orderBy: { addedIn: 'desc' },
    take: query.limit + 1,
  });
}

export async function insertEdit(
  { db }: Transaction,
  data: Prisma.GraphEditCreateInput & { typed: GraphEdit; prepared: GraphEdit },
): Promise<EditRow> {
  return (await db.graphEdit.create({ data })) as EditRow;
}

/** False where no such edit is in force. */
export async function removeEdit(
  { db }: Transaction,
  caseId: string,
  addedIn: number,
  removedIn: number,
): Promise<boolean> {
  return (
    (await db.graphEdit.updateMany({ where: { caseId, addedIn, removedIn: null }, data: { removedIn } }))
      .count > 0
  );
}

export async function blankEdits(
  { db }: Transaction,
  caseId: string,
  ids: number[],
  version: number,
): Promise<void> {
  const where = { caseId, addedIn: { in: ids } };
  await db.graphEdit.updateMany({ where, data: { typed: Prisma.DbNull, prepared: Prisma.DbNull } });
  await db.graphEdit.updateMany({ where: { ...where, removedIn: null }, data: { removedIn: version } });
}

export async function copyEdits({ db }: Transaction, caseId: string, copyId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO graph_edits SELECT copied.*
    FROM (SELECT source FROM graph_edits source WHERE case_id = ${caseId}::uuid) rows,
      json_populate_record(rows.source, json_build_object('case_id', ${copyId}::text)) copied`;
}

import type { ChartFields, PageQuery } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { type CaseScope, found, uuidCursor } from '../core';
import { type Erasure, redactQuotations } from '../redaction';

export async function insertChart(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  fields: ChartFields,
): Promise<string> {
  return (await db.chart.create({ data: { caseId, savedById: userId, ...fields } })).id;
}

export async function getChart({ db }: Transaction, caseId: string, id: string): Promise<Rows.Chart> {
  return found(await db.chart.findFirst({ where: { caseId, id } }), 'chart');
}

export function pageOfCharts({ db }: Transaction, caseId: string, query: PageQuery): Promise<Rows.Chart[]> {
  return db.chart.findMany({
    where: { caseId, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

export function listCharts({ db }: Transaction, caseId: string): Promise<Rows.Chart[]> {
  return db.chart.findMany({ where: { caseId }, orderBy: { id: 'asc' } });
}

export function countCharts({ db }: Transaction, caseId: string): Promise<number> {
  return db.chart.count({ where: { caseId } });
}

export function updateChart(
  { db }: Transaction,
  id: string,
  savedById: string,
  fields: ChartFields,
): Promise<Rows.Chart> {
  return db.chart.update({
    where: { id },
    data: { ...fields, savedById, savedAt: new Date(), revision: { increment: 1 } },
  });
}

export async function deleteChart({ db }: Transaction, id: string): Promise<void> {
  await db.chart.delete({ where: { id } });
}

/** The revision is raised, so that a page that is still open cannot save the erased words again. */
export async function eraseCharts(tx: Transaction, erasure: Erasure): Promise<void> {
  for (const { id, title, note } of await listCharts(tx, erasure.caseId)) {
    const kept = { title: redactQuotations(title, erasure), note: redactQuotations(note, erasure) };
    if (kept.title !== title || kept.note !== note)
      await tx.db.chart.updateMany({ where: { id }, data: { ...kept, revision: { increment: 1 } } });
  }
}

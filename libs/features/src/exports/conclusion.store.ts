import type { Rows, Transaction } from '@trails/database';
import type { CaseScope } from '../core';
import { type Erasure, redactQuotations } from '../redaction';
import type { RunScope } from '../runs';

const keyOf = ({
  caseId,
  runId,
  userId,
}: RunScope): Pick<Rows.Conclusion, 'caseId' | 'runId' | 'authorId'> => ({ caseId, runId, authorId: userId });

export async function readConclusion({ db }: Transaction, scope: RunScope): Promise<string> {
  return (await db.conclusion.findFirst({ where: keyOf(scope) }))?.text ?? '';
}

export async function listConcludedRunIds(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
): Promise<string[]> {
  const where = { caseId, authorId: userId, text: { not: '' } };
  return (await db.conclusion.findMany({ where, select: { runId: true } })).map(({ runId }) => runId);
}

export async function saveConclusion({ db }: Transaction, scope: RunScope, text: string): Promise<void> {
  const key = keyOf(scope);
  await db.conclusion.upsert({
    where: { caseId_runId_authorId: key },
    create: { ...key, text },
    update: { text },
  });
}

export async function redactConclusions({ db }: Transaction, erasure: Erasure): Promise<void> {
  for (const { caseId, runId, authorId, text } of await db.conclusion.findMany({
    where: { caseId: erasure.caseId },
  })) {
    const redacted = redactQuotations(text, erasure);
    if (redacted !== text)
      await db.conclusion.updateMany({ where: { caseId, runId, authorId }, data: { text: redacted } });
  }
}

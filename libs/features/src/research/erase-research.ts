import type { Transaction } from '@trails/database';
import { markProposedByModel } from '../hypotheses';
import type { Erasure } from '../redaction';
import { eachRun } from '../runs';
import { blankResearch } from './research.store';

/** A model's proposals that were run are hypotheses of the case by now. They are marked, since erasure reads a model's words more strictly. */
export async function eraseResearch(tx: Transaction, erasure: Erasure): Promise<void> {
  const texts = await blankResearch(tx, erasure);
  if (texts.length === 0) return;
  const ids: string[] = [];
  for await (const { request, hypothesisId } of eachRun(tx, erasure.caseId))
    if (texts.includes(request.question)) ids.push(hypothesisId);
  await markProposedByModel(tx, erasure.caseId, { ids, texts });
}

import { ERASED_TEXT, type RunRequest, type RunResult } from '@trails/contracts';
import { Prisma, type Tenant } from '@trails/database';
import type { Erasure } from '../evidence-hooks';
import { quotationsIn } from '../quotations';
import { absentFromCase } from './erase-edits';
import { PARTICULARS } from './redact-runs';

/** A hypothesis, or what a run asked. */
interface Asking {
  id: string;
  question: string;
  /** As given, and for a run also as derived. */
  framings: string[];
  byModel: boolean;
}

/** A person's words must quote. A model had only the pages to go by, so a name or figure of theirs is enough. */
function borrowings({ question, framings, byModel }: Asking, erasure: Erasure): string[] {
  return [question, ...framings].flatMap((text) => [
    ...quotationsIn(text, erasure),
    // The capital of the first word tells nothing.
    ...(byModel ? (text.replace(/^\p{L}+(?= \p{Ll})/u, '').match(PARTICULARS) ?? []) : []).filter((word) =>
      erasure.held(word),
    ),
  ]);
}

/** Erases the words of the hypotheses and runs that repeat what only the erased documents said. */
export async function redactQuestions(tenant: Tenant, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const hypotheses = await tenant.sql<Asking>`
    SELECT id, text AS question, framings, proposed_by_model AS "byModel" FROM hypotheses WHERE case_id = ${caseId}::uuid`;
  const runs = await tenant.sql<Asking>`
    SELECT r.id, request ->> 'question' AS question, proposed_by_model AS "byModel",
      coalesce(manifest -> 'framings', request -> 'framings', '[]') AS framings
    FROM runs r JOIN hypotheses h ON h.id = hypothesis_id WHERE r.case_id = ${caseId}::uuid`;
  const submissions = await tenant.sql<Asking>`
    SELECT id, manifest ->> 'question' AS question, manifest -> 'framings' AS framings, false AS "byModel" FROM cold_runs
    WHERE case_id = ${caseId}::uuid AND run_id IS NULL AND manifest ->> 'question' IS NOT NULL`;
  const borrowed = new Map(
    [...hypotheses, ...runs, ...submissions].map((each) => [each, borrowings(each, erasure)]),
  );
  const lost = await absentFromCase(tenant, caseId, [...borrowed.values()].flat());
  const tainted = (askings: Asking[]): string[] =>
    askings.filter((each) => borrowed.get(each)?.some((phrase) => lost.has(phrase))).map(({ id }) => id);

  const [hypothesisIds, runIds] = [tainted(hypotheses), tainted(runs)];
  await tenant.db.hypothesis.updateMany({
    where: { id: { in: hypothesisIds } },
    data: { text: ERASED_TEXT, framings: [], revision: { increment: 1 } },
  });
  for (const id of runIds) await redactRun(tenant, id);
  await tenant.sql`
    UPDATE cold_runs SET manifest = NULL, receipts = NULL
    WHERE case_id = ${caseId}::uuid AND (run_id = ANY (${runIds}::uuid[]) OR id = ANY (${tainted(submissions)}::uuid[]))`;
  if (hypothesisIds.length + runIds.length > 0) await forgetModelWork(tenant, caseId, runIds);
}

/** The manifest spells the question out, so it goes. The playback and the chain stay. */
async function redactRun({ db }: Tenant, id: string): Promise<void> {
  const row = await db.run.findUniqueOrThrow({
    where: { id },
    select: { request: true, result: true, status: true },
  });
  const result = row.result as RunResult | null;
  if (result) {
    Object.assign(result, { framings: result.framings.map(() => ERASED_TEXT), unmatchedTerms: [] });
    if (result.answer) Object.assign(result.answer, { missing: [], spellings: [] });
    for (const step of result.corridors.flatMap(({ steps }) => steps)) step.terms = [];
  }
  await db.run.update({
    where: { id },
    select: { id: true },
    data: {
      request: { ...(row.request as RunRequest), question: ERASED_TEXT, framings: undefined },
      manifest: Prisma.DbNull,
      result: result ?? undefined,
      status: row.status === 'queued' || row.status === 'paused' ? 'cancelled' : undefined,
    },
  });
}

/** A model's framings, rationales and narratives repeat the question. Framings rest on no document. */
async function forgetModelWork({ db }: Tenant, caseId: string, runIds: string[]): Promise<void> {
  const where = { runId: { in: runIds } };
  const judged = await db.scoreSet.findMany({ where, select: { documentIds: true } });
  const hasSome = [...new Set(judged.flatMap(({ documentIds }) => documentIds))];
  await db.judgement.deleteMany({
    where: { caseId, OR: [{ documentIds: { isEmpty: true } }, { documentIds: { hasSome } }] },
  });
  await db.narrative.deleteMany({ where });
  await db.scoreSet.updateMany({ where, data: { rationales: {} } });
}

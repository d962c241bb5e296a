import { ERASED_TEXT } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { findTwinIds, listSubmissions, pruneColdRuns } from '../commons';
import { listHypotheses, listModelProposedIds, rewordHypothesis } from '../hypotheses';
import { forgetModelWork } from '../models';
import { type Erasure, quotationsIn } from '../redaction';
import { eachRun, getRun, OPEN_STATUSES, type RunKey, updateRun } from '../runs';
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
export async function redactQuestions(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const byModel = new Set(await listModelProposedIds(tx, caseId));
  const hypotheses = (await listHypotheses(tx, caseId)).map(({ id, text, framings }): Asking => ({
    id,
    question: text,
    framings,
    byModel: byModel.has(id),
  }));
  const runs: Asking[] = [];
  for await (const { id, request, manifest, hypothesisId } of eachRun(tx, caseId, 'manifest')) {
    const framings = manifest?.framings ?? request.framings ?? [];
    runs.push({ id, question: request.question, framings, byModel: byModel.has(hypothesisId) });
  }
  const submissions = (await listSubmissions(tx, caseId)).flatMap(({ id, manifest }): Asking | [] =>
    manifest ? { id, question: manifest.question, framings: manifest.framings, byModel: false } : [],
  );
  const borrowed = new Map(
    [...hypotheses, ...runs, ...submissions].map((each) => [each, borrowings(each, erasure)]),
  );
  const lost = await erasure.absent([...borrowed.values()].flat());
  const tainted = (askings: Asking[]): string[] =>
    askings.filter((each) => borrowed.get(each)?.some((phrase) => lost.has(phrase))).map(({ id }) => id);

  const [hypothesisIds, runIds] = [tainted(hypotheses), tainted(runs)];
  for (const id of hypothesisIds) await rewordHypothesis(tx, id, { text: ERASED_TEXT });
  for (const runId of runIds) await redactRun(tx, { caseId, runId });
  await pruneColdRuns(tx, [...(await findTwinIds(tx, runIds)).values(), ...tainted(submissions)]);
  if (hypothesisIds.length + runIds.length > 0) await forgetModelWork(tx, caseId, runIds);
}

/** The manifest spells the question out, so it goes. The playback and the chain stay. */
export async function redactRun(tx: Transaction, key: RunKey): Promise<void> {
  const { request, result, status } = await getRun(tx, key, 'result');
  if (result) {
    Object.assign(result, { framings: result.framings.map(() => ERASED_TEXT), unmatchedTerms: [] });
    if (result.answer) Object.assign(result.answer, { missing: [], spellings: [] });
    for (const step of result.corridors.flatMap(({ steps }) => steps)) step.terms = [];
  }
  await updateRun(tx, key, {
    request: { ...request, question: ERASED_TEXT, framings: undefined },
    manifest: null,
    result: result ?? undefined,
    status: OPEN_STATUSES.includes(status) ? 'cancelled' : undefined,
  });
}

import { isDeepStrictEqual } from 'node:util';
import { ERASED_TEXT, type RunResult } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { Manifest } from '@trails/swarm';
import { getHypothesis, rewordHypothesis } from '../hypotheses';
import { type Erasure, quotes } from '../redaction';
import { eachRun, OPEN_STATUSES, type RunRow, updateRun } from '../runs';
import { redactRun } from './redact-questions';
import { PARTICULARS } from './redact-runs';

const partsOf = (name: string): string[] => [name, ...(name.match(PARTICULARS) ?? [])];

/**
 * A run between two entities spells out names that no person typed: in its question, its steps and the ties that
 * its manifest pins. A manifest cannot be changed in part, so one that rests on erased evidence goes whole.
 */
export async function redactConnections(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const runs: RunRow<'manifest' | 'result'>[] = [];
  for await (const run of eachRun(tx, caseId, 'manifest', 'result'))
    if (run.request.between || run.result?.answer?.form === 'connection') runs.push(run);
  const asked = runs.flatMap(({ request }) => (request.between ? namesAsked(request.question) : []));
  const named = runs.flatMap(({ manifest, result }) => [
    ...(manifest?.connection?.entities ?? []),
    ...(result?.corridors ?? []).flatMap(({ steps }) =>
      steps.flatMap(({ tie }) => (tie ? [tie.from, tie.to] : [])),
    ),
  ]);
  const names = new Set([...asked, ...named.map(({ label }) => label)].flatMap(partsOf));
  const lost = await erasure.absent([...names].filter((name) => erasure.held(name)));
  const isLost = (name: string): boolean => partsOf(name).some((part) => lost.has(part));

  for (const { id: runId, request, manifest, result, status, hypothesisId } of runs) {
    const kept = result && redactSteps(structuredClone(result), erasure, isLost);
    if (kept && !isDeepStrictEqual(kept, result)) await updateRun(tx, { caseId, runId }, { result: kept });
    if (manifest && isTainted(manifest, erasure, isLost)) {
      const ending = OPEN_STATUSES.includes(status) ? 'cancelled' : undefined;
      await updateRun(tx, { caseId, runId }, { manifest: null, status: ending });
    }
    if (!request.between || !namesAsked(request.question).some(isLost)) continue;
    await redactRun(tx, { caseId, runId });
    if ((await getHypothesis(tx, caseId, hypothesisId)).text === request.question)
      await rewordHypothesis(tx, hypothesisId, { text: ERASED_TEXT });
  }
}

function namesAsked(question: string): string[] {
  return /^How are (.*) connected\?$/s.exec(question)?.[1].split(' and ') ?? [];
}

function isTainted({ connection }: Manifest, erasure: Erasure, isLost: (name: string) => boolean): boolean {
  const passages = connection?.ties.flatMap((tie) => tie.passages) ?? [];
  return (
    passages.some(
      ({ fragmentId, relation = '' }) => erasure.touches(fragmentId) || quotes(relation, erasure),
    ) || (connection?.entities ?? []).some(({ label }) => isLost(label))
  );
}

function redactSteps(result: RunResult, erasure: Erasure, isLost: (name: string) => boolean): RunResult {
  const lostNames = new Set<string>();
  for (const step of result.corridors.flatMap(({ steps }) => steps)) {
    const { tie } = step;
    if (!tie) continue;
    for (const end of [tie.from, tie.to].filter(({ label }) => isLost(label))) {
      lostNames.add(end.label);
      end.label = ERASED_TEXT;
    }
    if (tie.relation && quotes(tie.relation, erasure)) tie.relation = ERASED_TEXT;
    if (erasure.touches(step.fragmentId)) delete step.tie;
    if (step.link && tie.from.label === ERASED_TEXT) step.link.reason = ERASED_TEXT;
  }
  // The links that were only weighed name entities too. Those in capitals are redacted with every run's.
  result.linkReasons = result.linkReasons.map((reason) =>
    [...lostNames].some((name) => reason.includes(name)) ? ERASED_TEXT : reason,
  );
  return result;
}

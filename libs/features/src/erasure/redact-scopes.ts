import { ERASED_TEXT } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { listEditsEver } from '../documents';
import type { Erasure } from '../redaction';
import { eachRun, type RunRow, updateRun } from '../runs';
import { searchesLostWith } from '../search';

/** Takes out of runs' requests the sources that no remaining document has. Manifests hold only their hashes. */
export async function redactScopes(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const runs: RunRow[] = [];
  for await (const run of eachRun(tx, caseId)) if (run.request.scope?.sources) runs.push(run);
  const named = runs.flatMap(({ request }) => request.scope?.sources ?? []);
  const lost = await erasure.absent(named.filter((source) => source !== ERASED_TEXT));
  for (const { typed } of await listEditsEver(tx, caseId))
    if (typed?.kind === 'describe-document' && typed.source) lost.delete(typed.source);
  for (const { id: runId, request } of runs) {
    if (!request.scope?.sources?.some((source) => lost.has(source))) continue;
    const sources = request.scope.sources.map((source) => (lost.has(source) ? ERASED_TEXT : source));
    await updateRun(tx, { caseId, runId }, { request: { ...request, scope: { ...request.scope, sources } } });
  }
}

/** The same for the search that a run was limited to. Its manifest holds only the hits, so it still replays. */
export async function redactRunSearches(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  const runs: RunRow[] = [];
  for await (const run of eachRun(tx, caseId)) if (run.request.scope?.q) runs.push(run);
  const lost = await searchesLostWith(
    tx,
    erasure,
    runs.map(({ request }) => request.scope!.q!),
  );
  for (const { id: runId, request } of runs) {
    if (!lost.has(request.scope!.q!)) continue;
    const scope = { ...request.scope, q: ERASED_TEXT, named: undefined };
    await updateRun(tx, { caseId, runId }, { request: { ...request, scope } });
  }
}

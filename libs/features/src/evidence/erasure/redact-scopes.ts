import { ERASED_TEXT, type GraphEdit, type RunRequest } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import { absentFromCase } from './erase-edits';

/** Takes out of runs' requests the sources that no remaining document has. Manifests hold only their hashes. */
export async function redactScopes(tenant: Tenant, caseId: string): Promise<void> {
  const runs = await tenant.sql<{ id: string; request: RunRequest }>`
    SELECT id, request FROM runs WHERE case_id = ${caseId}::uuid AND strpos(request::text, '"sources"') > 0`;
  const named = runs.flatMap(({ request }) => request.scope?.sources ?? []);
  const lost = await absentFromCase(
    tenant,
    caseId,
    named.filter((source) => source !== ERASED_TEXT),
  );
  for (const { typed } of await tenant.db.graphEdit.findMany({
    where: { caseId },
    select: { typed: true },
  })) {
    const edit = typed as GraphEdit | null;
    if (edit?.kind === 'describe-document' && edit.source) lost.delete(edit.source);
  }
  for (const { id, request } of runs) {
    if (!request.scope?.sources?.some((source) => lost.has(source))) continue;
    const sources = request.scope.sources.map((source) => (lost.has(source) ? ERASED_TEXT : source));
    const data = { request: { ...request, scope: { ...request.scope, sources } } };
    await tenant.db.run.updateMany({ where: { id }, data });
  }
}

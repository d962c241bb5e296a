import type { Database, Prisma, Tenant } from '@trails/database';
import type { CacheEntry, JudgementCache } from '@trails/models';
import { GraphErasedError } from '../evidence/graph-versions';
import { lockCase } from '../platform/case-feed';
import type { CaseKey } from '../platform/scope';

/** A case's judgements in Postgres. Cases share none: a stored answer would tell one what another holds. */
export class CaseCache implements JudgementCache {
  readonly owner: string;

  constructor(
    private readonly database: Database,
    private readonly key: CaseKey,
  ) {
    this.owner = key.workspaceId;
  }

  get(keys: string[]): Promise<Map<string, unknown>> {
    return this.database.inWorkspace(this.owner, (tenant) => this.read(tenant, keys));
  }

  add(entries: CacheEntry[]): Promise<Map<string, unknown>> {
    const { caseId } = this.key;
    return this.database.inWorkspace(this.owner, async (tenant) => {
      await lockUnerased(
        tenant,
        caseId,
        entries.flatMap(({ documentIds }) => documentIds),
      );
      const data = entries.map((entry) => ({
        ...entry,
        caseId,
        value: entry.value as Prisma.InputJsonValue,
      }));
      await tenant.db.judgement.createMany({ data, skipDuplicates: true });
      return this.read(
        tenant,
        entries.map(({ key }) => key),
      );
    });
  }

  private async read({ db }: Tenant, keys: string[]): Promise<Map<string, unknown>> {
    const where = { caseId: this.key.caseId, key: { in: keys } };
    const rows = await db.judgement.findMany({ where, select: { key: true, value: true } });
    return new Map(rows.map(({ key, value }) => [key, value]));
  }
}

/** Locks the case before storing what derives from documents: one may have been erased while a model read it. */
export async function lockUnerased(tenant: Tenant, caseId: string, documentIds: string[]): Promise<void> {
  await lockCase(tenant, caseId);
  const where = { caseId, status: 'erased', id: { in: [...new Set(documentIds)] } };
  if ((await tenant.db.document.count({ where })) > 0) throw new GraphErasedError();
}

import { Injectable } from '@nestjs/common';
import type { Hypothesis } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';

interface HypothesisFields {
  text: string;
  framings?: string[];
}

const select = { id: true, text: true, framings: true, revision: true } as const;

export async function listHypotheses({ db }: Tenant, caseId: string): Promise<Hypothesis[]> {
  return db.hypothesis.findMany({ where: { caseId }, select, orderBy: { id: 'asc' } });
}

export async function getHypothesis({ db }: Tenant, caseId: string, id: string): Promise<Hypothesis> {
  return found(await db.hypothesis.findFirst({ where: { caseId, id }, select }), 'hypothesis');
}

@Injectable()
export class HypothesesService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async create(scope: CaseScope, fields: HypothesisFields): Promise<Hypothesis> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, scope.caseId);
      return this.findOrAdd(tenant, scope, fields);
    });
  }

  /** Earlier runs keep the words that they were started with. */
  async edit(
    scope: CaseScope,
    id: string,
    { text, framings = [], revision }: HypothesisFields & { revision: number },
  ): Promise<Hypothesis> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'hypothesis.edited', id);
      const current = await getHypothesis(tenant, scope.caseId, id);
      if (current.revision !== revision) {
        throw new Refusal(
          409,
          `Someone has changed this hypothesis since you read it. It is now at revision ${current.revision}.`,
        );
      }
      return tenant.db.hypothesis.update({
        where: { id },
        data: { text, framings, revision: revision + 1 },
        select,
      });
    });
  }

  /** The same words are the same hypothesis, so its runs and marks stay together. Needs the case's lock. */
  async findOrAdd(
    tenant: Tenant,
    scope: CaseScope,
    { text, framings }: HypothesisFields,
  ): Promise<Hypothesis> {
    const { caseId } = scope;
    const where = { caseId, text, framings: framings && { equals: framings } };
    const known = await tenant.db.hypothesis.findFirst({ where, select, orderBy: { id: 'asc' } });
    if (known) return known;
    const added = await tenant.db.hypothesis.create({
      data: { caseId, text, framings: framings ?? [] },
      select,
    });
    await this.feed.append(tenant, scope, 'hypothesis.created', added.id);
    return added;
  }
}

import { Injectable } from '@nestjs/common';
import type { Hypothesis, RunRequest, StartRun } from '@trails/contracts';
import { Database, type SqlTenant, type Tenant } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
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

export async function getHypothesis({ sql }: SqlTenant, caseId: string, id: string): Promise<Hypothesis> {
  const rows = await sql<Hypothesis>`
    SELECT id, text, framings, revision FROM hypotheses WHERE case_id = ${caseId}::uuid AND id = ${id}::uuid`;
  return found(rows.at(0), 'hypothesis');
}

/** The same words are the same hypothesis, so its runs and marks stay together. */
export async function findHypothesis(
  { sql }: SqlTenant,
  caseId: string,
  { text, framings }: HypothesisFields,
): Promise<Hypothesis | undefined> {
  const rows = await sql<Hypothesis>`
    SELECT id, text, framings, revision FROM hypotheses
    WHERE case_id = ${caseId}::uuid AND text = ${text} AND coalesce(framings = ${framings ?? null}::text[], true)
    ORDER BY id LIMIT 1`;
  return rows.at(0);
}

/** The hypothesis that a new run names: by its id, or as `byWords` finds it. */
export async function chooseHypothesis<Found>(
  tenant: SqlTenant,
  caseId: string,
  { hypothesisId, question, framings }: Pick<StartRun, 'hypothesisId' | 'question' | 'framings'>,
  byWords: (fields: HypothesisFields) => Promise<Found>,
): Promise<Hypothesis | Found> {
  if (hypothesisId && !question) return getHypothesis(tenant, caseId, hypothesisId);
  if (question && !hypothesisId) return byWords({ text: question, framings });
  throw new Refusal(400, 'Give either a question or a hypothesisId.');
}

/** What a run of the hypothesis asks, unless it is `given` framings. With none at all, they are derived. */
export function askedBy(
  { text, framings }: HypothesisFields,
  given?: string[],
): Pick<RunRequest, 'question' | 'framings'> {
  return { question: text, framings: given ?? (framings?.length ? framings : undefined) };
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

  /** Needs the case's lock. */
  async findOrAdd(
    tenant: SqlTenant,
    scope: CaseScope,
    { text, framings }: HypothesisFields,
  ): Promise<Hypothesis> {
    const { caseId } = scope;
    const known = await findHypothesis(tenant, caseId, { text, framings });
    if (known) return known;
    const added = { id: timeOrderedId(), text, framings: framings ?? [], revision: 1 };
    await Promise.all([
      tenant.sql`
        INSERT INTO hypotheses (id, case_id, text, framings)
        VALUES (${added.id}::uuid, ${caseId}::uuid, ${text}, ${added.framings}::text[])`,
      this.feed.append(tenant, scope, 'hypothesis.created', added.id),
    ]);
    return added;
  }
}

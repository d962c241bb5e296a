import { Injectable } from '@nestjs/common';
import type { Comment, CommentQuery, CommentTarget, Page, RunResult } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { type PersonLookup, readPeople } from '../accounts/read-people';
import { type Erasure, EvidenceHooks, type Moves } from '../evidence/evidence-hooks';
import { redactQuotations } from '../evidence/quotations';
import { currentIdOf } from '../evidence/rereading/moves';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { makeOnce } from '../platform/idempotency';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';

function toComment(row: Rows.Comment, personOf: PersonLookup): Comment {
  const { id, fragmentId, runId, corridor, text } = row;
  const target = (fragmentId === null ? { runId, corridor } : { fragmentId }) as CommentTarget;
  return { id, target, text, author: personOf(row.authorId), createdAt: row.createdAt.toISOString() };
}

async function fragmentsOf({ db }: Tenant, caseId: string, target: CommentTarget): Promise<string[]> {
  if ('fragmentId' in target) {
    const where = { caseId, id: target.fragmentId };
    return [found(await db.fragment.findFirst({ where, select: { id: true } }), 'fragment').id];
  }
  const where = { caseId, id: target.runId };
  const run = found(await db.run.findFirst({ where, select: { status: true, result: true } }), 'run');
  if (run.status !== 'finished')
    throw new Refusal(409, "A run's corridors can change until it has finished.");
  const corridor = found((run.result as RunResult | null)?.corridors[target.corridor], 'corridor');
  return corridor.steps.map((step) => step.fragmentId);
}

async function eraseComments({ db }: Tenant, erasure: Erasure): Promise<void> {
  for (const { id, restsOn, text } of await db.comment.findMany({ where: { caseId: erasure.caseId } })) {
    const kept = restsOn.some((each) => erasure.touches(each)) ? '[erased]' : redactQuotations(text, erasure);
    if (kept !== text) await db.$executeRaw`UPDATE comments SET text = ${kept} WHERE id = ${id}::uuid`;
  }
}

async function moveComments({ sql }: Tenant, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await sql`
    UPDATE comments SET fragment_id = to_id FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    WHERE case_id = ${caseId}::uuid AND fragment_id = from_id`;
}

@Injectable()
export class CommentsService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure(eraseComments);
    hooks.onMove(moveComments);
  }

  async create(scope: CaseScope, asked: CommentTarget, text: string): Promise<Comment> {
    const { caseId, userId: authorId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      const [id] = await makeOnce(tenant, scope, async () => {
        const target =
          'fragmentId' in asked ? { fragmentId: await currentIdOf(tenant, caseId, asked.fragmentId) } : asked;
        const restsOn = await fragmentsOf(tenant, caseId, target);
        const row = await tenant.db.comment.create({ data: { caseId, authorId, ...target, restsOn, text } });
        await this.feed.append(tenant, scope, 'comment.created', row.id);
        return [row.id];
      });
      const row = found(await tenant.db.comment.findUnique({ where: { id } }), 'comment');
      return toComment(row, await readPeople(tenant, [authorId]));
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: CommentQuery): Promise<Page<Comment>> {
    const { runId, corridor } = query;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const fragmentId = query.fragmentId && (await currentIdOf(tenant, caseId, query.fragmentId));
      const rows = await tenant.db.comment.findMany({
        where: { caseId, fragmentId, runId, corridor, id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      });
      const personOf = await readPeople(
        tenant,
        rows.map((row) => row.authorId),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => toComment(row, personOf),
      );
    });
  }

  async countByFragment({ workspaceId, caseId }: CaseScope): Promise<Record<string, number>> {
    const groups = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.comment.groupBy({ by: ['fragmentId'], where: { caseId, fragmentId: { not: null } }, _count: true }),
    );
    return Object.fromEntries(groups.map(({ fragmentId, _count }) => [String(fragmentId), _count]));
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'comment.deleted', id);
      const row = found(
        await tenant.db.comment.findFirst({ where: { caseId: scope.caseId, id } }),
        'comment',
      );
      if (row.authorId !== scope.userId) throw new Refusal(403, 'A comment is for its author to delete.');
      await tenant.db.comment.delete({ where: { id } });
    });
  }
}

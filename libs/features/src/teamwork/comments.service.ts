import { Injectable } from '@nestjs/common';
import type { Comment, CommentQuery, CommentTarget, ListedComment, Page } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { type CaseScope, found, Refusal, toPage } from '../core';
import { type PersonLookup, readPeople } from '../directory';
import { citeFragments, currentIdOf, findCurrentIds } from '../documents';
import { makeOnce } from '../idempotency';
import { CaseFeed } from '../live';
import { findRuns, getRun } from '../runs';
import {
  countCommentsByFragment,
  deleteComment,
  getComment,
  insertComment,
  pageOfComments,
} from './comment.store';

function toComment(row: Rows.Comment, personOf: PersonLookup): Comment {
  const { id, fragmentId, runId, corridor, text } = row;
  const target = (fragmentId === null ? { runId, corridor } : { fragmentId }) as CommentTarget;
  return { id, target, text, author: personOf(row.authorId), createdAt: row.createdAt.toISOString() };
}

async function fragmentsOf(tx: Transaction, caseId: string, target: CommentTarget): Promise<string[]> {
  if ('fragmentId' in target)
    return [
      found((await findCurrentIds(tx, caseId, [target.fragmentId])).get(target.fragmentId), 'fragment'),
    ];
  const run = await getRun(tx, { caseId, runId: target.runId }, 'result');
  if (run.status !== 'finished')
    throw new Refusal(409, "A run's corridors can change until it has finished.");
  const corridor = found(run.result?.corridors[target.corridor], 'corridor');
  return corridor.steps.map((step) => step.fragmentId);
}

@Injectable()
export class CommentsService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async create(scope: CaseScope, asked: CommentTarget, text: string): Promise<Comment> {
    const { caseId, userId: authorId } = scope;
    return this.database.inCase(scope, async (tx) => {
      const [id] = await makeOnce(tx, scope, async () => {
        const target =
          'fragmentId' in asked ? { fragmentId: await currentIdOf(tx, caseId, asked.fragmentId) } : asked;
        const restsOn = await fragmentsOf(tx, caseId, target);
        const madeId = await insertComment(tx, { caseId, authorId, ...target, restsOn, text });
        await this.feed.append(tx, scope, 'comment.created', madeId);
        return [madeId];
      });
      const row = await getComment(tx, caseId, id);
      return toComment(row, await readPeople(tx, [authorId]));
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: CommentQuery): Promise<Page<ListedComment>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const fragmentId = query.fragmentId && (await currentIdOf(tx, caseId, query.fragmentId));
      const rows = await pageOfComments(tx, caseId, { ...query, fragmentId });
      const personOf = await readPeople(
        tx,
        rows.map((row) => row.authorId),
      );
      const fragments = await citeFragments(
        tx,
        caseId,
        rows.flatMap((row) => row.fragmentId ?? []),
      );
      const runs = await findRuns(
        tx,
        caseId,
        rows.flatMap((row) => row.runId ?? []),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => ({
          ...toComment(row, personOf),
          fragment: fragments.find(({ id }) => id === row.fragmentId) ?? null,
          question: runs.find(({ id }) => id === row.runId)?.request.question ?? null,
        }),
      );
    });
  }

  async countByFragment({ workspaceId, caseId }: CaseScope): Promise<Record<string, number>> {
    return this.database.inWorkspace(workspaceId, (tx) => countCommentsByFragment(tx, caseId));
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'comment.deleted', id);
      const row = await getComment(tx, scope.caseId, id);
      if (row.authorId !== scope.userId) throw new Refusal(403, 'A comment is for its author to delete.');
      await deleteComment(tx, id);
    });
  }
}

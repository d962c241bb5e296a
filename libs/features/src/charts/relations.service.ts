import { Injectable } from '@nestjs/common';
import type { NewRelation, Page, PageQuery, Relation } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { type CaseScope, found, Refusal, toPage } from '../core';
import { type PersonLookup, readPeople } from '../directory';
import { currentIdOf, findCurrentIds } from '../documents';
import { CaseEntities } from '../entities';
import { CaseFeed } from '../live';
import { OffLoop } from '../off-loop';
import { findPair } from './chart.service';
import {
  countRelations,
  deleteRelation,
  findOrInsertRelation,
  pageOfRelations,
  toDrawn,
} from './relation.store';

const MOST_RELATIONS = 2000;

function toRelation(row: Rows.Relation, personOf: PersonLookup): Relation {
  return { ...toDrawn(row), author: personOf(row.authorId), createdAt: row.createdAt.toISOString() };
}

/** Relations that analysts draw. They belong to the case, and show on every chart that has both ends. */
@Injectable()
export class RelationsService {
  constructor(
    private readonly database: Database,
    private readonly entities: CaseEntities,
    private readonly feed: CaseFeed,
  ) {}

  @OffLoop()
  async draw(scope: CaseScope, asked: NewRelation): Promise<Relation> {
    const { caseId } = scope;
    findPair(await this.entities.current(scope), asked);
    return this.database.inCase(scope, async (tx) => {
      const fragmentId = await currentIdOf(tx, caseId, asked.fragmentId);
      found((await findCurrentIds(tx, caseId, [fragmentId])).get(fragmentId), 'fragment');
      if ((await countRelations(tx, caseId)) >= MOST_RELATIONS)
        throw new Refusal(422, `A case holds at most ${MOST_RELATIONS} drawn relations.`);
      const row = await findOrInsertRelation(tx, scope, { ...asked, fragmentId });
      await this.feed.append(tx, scope, 'relation.drawn', row.id);
      return toRelation(row, await readPeople(tx, [row.authorId]));
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<Relation>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfRelations(tx, caseId, query);
      const personOf = await readPeople(
        tx,
        rows.map((row) => row.authorId),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => toRelation(row, personOf),
      );
    });
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await deleteRelation(tx, scope.caseId, id);
      await this.feed.append(tx, scope, 'relation.deleted', id);
    });
  }
}

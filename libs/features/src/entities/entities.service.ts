import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type {
  CitedFragment,
  Duplicate,
  EntityPage,
  EntityProfile,
  EntityQuery,
  MentionPage,
  MentionQuery,
  Page,
  PageQuery,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { type Entities, type Entity, findDuplicates, type LikelyDuplicate, pairKey } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { citeFragments } from '../documents';
import { type Cell, writeCsv } from '../exports';
import { inTurns, OffLoop } from '../off-loop';
import { CaseEntities, type EntityScope } from './case-entities';
import { listRefusedPairs } from './decision.store';
import { selectEntities, summarise } from './listing';
import { selectMentions } from './mentions';
import { profileOf } from './profile';

const COLUMNS = ['entity', 'label', 'told apart as', 'type', 'typed by', 'fragments', 'spellings'];
const ROWS_PER_BATCH = 500;

async function* tableRows(entities: Entities, all: Entity[]): AsyncGenerator<Cell[][]> {
  for (let start = 0; start < all.length; start += ROWS_PER_BATCH) {
    yield all.slice(start, start + ROWS_PER_BATCH).map((entity) => {
      const { id, label, qualifier, type, typedBy, mentionCount } = entity;
      return [id, label, qualifier, type, typedBy, mentionCount, entities.spellings(entity).join('; ')];
    });
    await setImmediate();
  }
}

/** What a case says of its people and things. */
@Injectable()
export class EntitiesService {
  private readonly duplicates = new WeakMap<Entities, LikelyDuplicate[]>();

  constructor(
    private readonly database: Database,
    private readonly entities: CaseEntities,
  ) {}

  @OffLoop()
  async list(scope: CaseScope, query: EntityQuery): Promise<EntityPage> {
    const { selected, counts } = await inTurns(
      scope,
      selectEntities(await this.entities.current(scope), query),
    );
    const { items, nextCursor } = pageOfList(selected, query);
    return { items: items.map(summarise), nextCursor, total: selected.length, counts };
  }

  @OffLoop()
  async read(scope: EntityScope): Promise<EntityProfile> {
    const { entities, entity } = await this.entities.one(scope);
    const profile = await inTurns(scope, profileOf(entities, entity));
    const cited = await this.cite(
      scope,
      profile.facts.map(({ fragmentId }) => fragmentId),
    );
    const names = new Map(cited.map(({ id, documentName }) => [id, documentName]));
    return {
      ...profile,
      facts: profile.facts.map((row) => ({ ...row, documentName: names.get(row.fragmentId) ?? '' })),
    };
  }

  @OffLoop()
  async mentions(scope: EntityScope, query: MentionQuery): Promise<MentionPage> {
    const { entities, entity } = await this.entities.one(scope);
    const fragments = await inTurns(scope, selectMentions(entities, entity, query));
    const { items, nextCursor } = pageOfList(fragments, query);
    const marked = [entity, entities.findEvenIfHidden(query.with ?? '') ?? []].flat();
    const spellings = marked.flatMap((each) => entities.spellings(each).slice(0, 50));
    const cited = await this.cite(
      scope,
      items.map((fragment) => entities.graph.fragments.id(fragment)),
    );
    const matchesIn = (text: string): string[] =>
      spellings.filter((each) => text.includes(each.toLowerCase()));
    return {
      items: cited.map((fragment) => ({ ...fragment, matches: matchesIn(fragment.text.toLowerCase()) })),
      nextCursor,
      total: fragments.length,
    };
  }

  @OffLoop()
  async listDuplicates(
    scope: CaseScope,
    query: PageQuery & { of?: string },
  ): Promise<Page<Duplicate> & { total: number }> {
    const entities = await this.entities.current(scope);
    const likely = this.duplicates.get(entities) ?? (await inTurns(scope, findDuplicates(entities)));
    this.duplicates.set(entities, likely);
    const pairs = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      listRefusedPairs(tx, scope.caseId),
    );
    const refused = new Set(
      pairs.flatMap(({ entityId, otherId }) => {
        const [one, other] = [entities.find(entityId), entities.find(otherId)];
        return one && other ? pairKey(one, other) : [];
      }),
    );
    const own = entities.find(query.of ?? '');
    const open = likely.filter(
      ({ entity, other }) =>
        (!query.of || entity === own || other === own) && !refused.has(pairKey(entity, other)),
    );
    const { items, nextCursor } = pageOfList(open, query);
    return {
      items: items.map(({ entity, other, reason }) => ({
        entity: summarise(entity),
        other: summarise(other),
        reason,
      })),
      nextCursor,
      total: open.length,
    };
  }

  @OffLoop()
  async csv(scope: CaseScope): Promise<AsyncIterable<string>> {
    const entities = await this.entities.current(scope);
    const { selected } = await inTurns(scope, selectEntities(entities, { q: '' }));
    return writeCsv(COLUMNS, tableRows(entities, selected));
  }

  private cite({ workspaceId, caseId }: CaseScope, ids: string[]): Promise<CitedFragment[]> {
    return this.database.inWorkspace(workspaceId, (tx) => citeFragments(tx, caseId, ids));
  }
}

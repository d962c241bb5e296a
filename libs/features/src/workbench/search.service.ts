import { Injectable } from '@nestjs/common';
import type { CitedFragment, Hit, HitPage, Link, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { citeFragments } from '../evidence/fragment-rows';
import { GraphStore } from '../evidence/graph-store';
import { pageOfList } from '../platform/paging';
import type { CaseScope } from '../platform/scope';
import { inTurns } from '../platform/turns';
import { commonestNames, mentionsOf } from './names';
import { TextSearch } from './text-search';

export type FilterQuery = PageQuery & { q: string };

const MAP = { matches: 60, names: 12, linksPerFragment: 4 };

/** Finds fragments by their words, and cites what it finds. */
@Injectable()
export class SearchService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
  ) {}

  async search(scope: CaseScope, query: FilterQuery): Promise<HitPage> {
    const graph = await this.graphs.current(scope);
    const search = new TextSearch(query.q);
    return this.page(scope, graph, await inTurns(scope.userId, search.run(graph)), search, query);
  }

  /** One page of some fragments of `graph`, with the words of `search` picked out. */
  async page(
    scope: CaseScope,
    graph: CaseGraph,
    indexes: number[],
    search: TextSearch,
    query: PageQuery,
  ): Promise<HitPage> {
    const { items, nextCursor } = pageOfList(indexes, query);
    const fragments = await this.cite(
      scope,
      items.map((index) => graph.fragments.id(index)),
    );
    const toHit = (fragment: CitedFragment): Hit => ({
      ...fragment,
      matches: search.matchesIn(fragment.text),
    });
    return { items: fragments.map(toHit), nextCursor, total: indexes.length };
  }

  /** A way into a case that is too large to draw whole. */
  async drawAround(scope: CaseScope, words: string): Promise<{ fragments: CitedFragment[]; links: Link[] }> {
    const graph = await this.graphs.current(scope);
    const centres = words
      ? (await inTurns(scope.userId, new TextSearch(words).run(graph))).slice(0, MAP.matches)
      : (await commonestNames(graph, scope.userId))
          .slice(0, MAP.names)
          .flatMap((name) => mentionsOf(graph, name).slice(0, MAP.matches / MAP.names));
    const links = centres.flatMap((index) => graph.links(index, MAP.linksPerFragment));
    const ids = [
      ...centres.map((index) => graph.fragments.id(index)),
      ...links.flatMap(({ from, to }) => [from, to]),
    ];
    return {
      fragments: await this.cite(scope, ids),
      links: [...new Map(links.map((link) => [link.id, link])).values()],
    };
  }

  private async cite({ workspaceId, caseId }: CaseScope, ids: string[]): Promise<CitedFragment[]> {
    return this.database.inWorkspace(workspaceId, (tenant) => citeFragments(tenant, caseId, ids));
  }
}

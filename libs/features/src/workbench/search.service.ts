import { Injectable } from '@nestjs/common';
import type { CitedFragment, Hit, HitPage, Link, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { citeFragments } from '../documents';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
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

  @OffLoop()
  async search(scope: CaseScope, query: FilterQuery): Promise<HitPage> {
    const graph = await this.graphs.current(scope);
    const search = new TextSearch(query.q);
    return this.page(scope, graph, await inTurns(scope, search.run(graph)), search, query);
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
  @OffLoop()
  async drawAround(scope: CaseScope, words: string): Promise<{ fragments: CitedFragment[]; links: Link[] }> {
    const graph = await this.graphs.current(scope);
    const centres = words
      ? (await inTurns(scope, new TextSearch(words).run(graph))).slice(0, MAP.matches)
      : (await commonestNames(graph, scope))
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
    return this.database.inWorkspace(workspaceId, (tx) => citeFragments(tx, caseId, ids));
  }
}

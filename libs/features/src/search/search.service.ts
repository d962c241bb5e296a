import { Injectable } from '@nestjs/common';
import type { Hit, HitPage, PageQuery, SearchPage, SearchRequest } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, type DocumentNames, facetsOf, sortHits, TextSearch } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { citeFragments, readDocumentNames } from '../documents';
import { type Cell, FRAGMENT_COLUMNS, fragmentCells, inBatches, writeCsv } from '../exports';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';

export type FilterQuery = PageQuery & { q: string };

/** Finds fragments by a search, and cites what it finds. */
@Injectable()
export class SearchService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
  ) {}

  @OffLoop()
  async search(scope: CaseScope, query: PageQuery & SearchRequest): Promise<SearchPage> {
    const graph = await this.graphs.current(scope);
    const search = new TextSearch(query.q);
    const hits = await inTurns(scope, sortHits(graph, await this.find(scope, graph, search), query.sort));
    const page = await this.page(scope, graph, hits, search, query);
    if (query.cursor !== undefined) return page;
    return { ...page, facets: await inTurns(scope, facetsOf(graph, hits, await this.documentNames(scope))) };
  }

  @OffLoop()
  async export(scope: CaseScope, { q, sort }: SearchRequest): Promise<AsyncIterable<string>> {
    const graph = await this.graphs.current(scope);
    const hits = await inTurns(
      scope,
      sortHits(graph, await this.find(scope, graph, new TextSearch(q)), sort),
    );
    return writeCsv(FRAGMENT_COLUMNS, inBatches(hits, await this.cellReader(scope, graph)));
  }

  /** The fragments of `graph` that match, best first. Every view that takes a `q` calls this. */
  async find(scope: CaseScope, graph: CaseGraph, search: TextSearch): Promise<number[]> {
    const named = search.readsFileNames ? search.namedDocuments(await this.documentNames(scope)) : [];
    return inTurns(scope, search.run(graph, named));
  }

  /** One page of some fragments of `graph`, with the words of `search` picked out. */
  async page(
    { workspaceId, caseId }: CaseScope,
    graph: CaseGraph,
    indexes: number[],
    search: TextSearch,
    query: PageQuery,
  ): Promise<HitPage> {
    const { items, nextCursor } = pageOfList(indexes, query);
    const ids = items.map((index) => graph.fragments.id(index));
    const fragments = await this.database.inWorkspace(workspaceId, (tx) => citeFragments(tx, caseId, ids));
    const hits = fragments.map((fragment): Hit => ({
      ...fragment,
      matches: search.matchesIn(`${fragment.text}\n${fragment.title ?? ''}`),
    }));
    return { items: hits, nextCursor, total: indexes.length };
  }

  /** Gives a fragment's line of an export, under `FRAGMENT_COLUMNS`. */
  async cellReader(scope: CaseScope, graph: CaseGraph): Promise<(index: number) => Cell[]> {
    const names = await this.documentNames(scope);
    return (index) => {
      const fragment = graph.fragment(index);
      return fragmentCells({ ...fragment, documentName: names.get(fragment.documentId)?.[0] ?? '' });
    };
  }

  async documentNames({ workspaceId, caseId }: CaseScope): Promise<DocumentNames> {
    return this.database.inWorkspace(workspaceId, (tx) => readDocumentNames(tx, caseId));
  }
}

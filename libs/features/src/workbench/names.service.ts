import { Injectable } from '@nestjs/common';
import type { HitPage, KnownName, Page, PageQuery } from '@trails/contracts';
import { GraphStore } from '../evidence/graph-store';
import { pageOfList } from '../platform/paging';
import { found } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import {
  commonestNames,
  describeName,
  findName,
  isEcho,
  mentionsOf,
  namesHolding,
  namesIn,
  relatedNames,
} from './names';
import { type FilterQuery, SearchService } from './search.service';
import { TextSearch } from './text-search';

@Injectable()
export class NamesService {
  constructor(
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  async list(
    scope: CaseScope,
    query: FilterQuery & { fragmentId?: string },
  ): Promise<Page<KnownName> & { total: number }> {
    const graph = await this.graphs.current(scope);
    const fragment = graph.indexOf(query.fragmentId ?? '');
    const all =
      query.fragmentId === undefined
        ? await commonestNames(graph, scope.userId)
        : fragment < 0
          ? []
          : namesIn(graph, fragment).filter((name) => !isEcho(graph, name));
    const names = query.q ? namesHolding(graph, all, query.q) : all;
    const { items, nextCursor } = pageOfList(names, query);
    return { items: items.map((name) => describeName(graph, name)), nextCursor, total: names.length };
  }

  async mentions(
    scope: CaseScope,
    query: PageQuery & { name: string; via?: string },
  ): Promise<HitPage & { name: string; documentCount: number; related: KnownName[] }> {
    const graph = await this.graphs.current(scope);
    const name = found(findName(graph, query.name, query.via), 'name');
    const spelling = graph.names.spell(name);
    const mentions = mentionsOf(graph, name);
    return {
      ...(await this.search.page(scope, graph, mentions, new TextSearch(`${spelling} ${query.name}`), query)),
      name: spelling,
      documentCount: new Set(mentions.map((fragment) => graph.fragments.segmentOf[fragment])).size,
      related: relatedNames(graph, name).map((other) => describeName(graph, other)),
    };
  }
}

import { Injectable } from '@nestjs/common';
import type { HitPage, KnownName, Page, PageQuery } from '@trails/contracts';
import { phraseQuery, TextSearch } from '@trails/graph';
import { type CaseScope, found, pageOfList } from '../core';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
import { type FilterQuery, SearchService } from '../search';
import {
  commonestNames,
  describeName,
  findName,
  mentionsOf,
  namesHolding,
  namesIn,
  relatedNames,
  withoutEchoes,
} from './names';

@Injectable()
export class NamesService {
  constructor(
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  @OffLoop()
  async list(
    scope: CaseScope,
    query: FilterQuery & { fragmentId?: string },
  ): Promise<Page<KnownName> & { total: number }> {
    const graph = await this.graphs.current(scope);
    const fragment = graph.indexOf(query.fragmentId ?? '');
    const all =
      query.fragmentId === undefined
        ? await commonestNames(graph, scope)
        : fragment < 0
          ? []
          : await inTurns(scope, withoutEchoes(graph, namesIn(graph, fragment)));
    const names = query.q ? namesHolding(graph, all, query.q) : all;
    const { items, nextCursor } = pageOfList(names, query);
    return { items: items.map((name) => describeName(graph, name)), nextCursor, total: names.length };
  }

  @OffLoop()
  async mentions(
    scope: CaseScope,
    query: PageQuery & { name: string; via?: string },
  ): Promise<
    HitPage & { name: string; documentCount: number; related: (KnownName & { sharedCount: number })[] }
  > {
    const graph = await this.graphs.current(scope);
    const name = found(findName(graph, query.name, query.via), 'name');
    const spelling = graph.names.spell(name);
    const mentions = mentionsOf(graph, name);
    return {
      ...(await this.search.page(
        scope,
        graph,
        mentions,
        new TextSearch(`${spelling} ${query.name}`.split(/\s+/).map(phraseQuery).join(' ')),
        query,
      )),
      name: spelling,
      documentCount: new Set(mentions.map((fragment) => graph.fragments.segmentOf[fragment])).size,
      related: (await inTurns(scope, relatedNames(graph, name))).map((other) => ({
        ...describeName(graph, other.name),
        sharedCount: other.sharedCount,
      })),
    };
  }
}

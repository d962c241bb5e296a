import { Injectable } from '@nestjs/common';
import type { CitedFragment, Link, Page, PageQuery, Source } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, countSources } from '@trails/graph';
import { numberCursor, pageOfList, toPage } from '../platform/paging';
import { oncePerGraph } from '../platform/per-graph';
import { found } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { inTurns, type Work } from '../platform/turns';
import { readCorrector } from './corrections';
import { citeFragments } from './fragment-rows';
import { GraphStore } from './graph-store';
import { currentIdOf } from './rereading/moves';

const LINKS_PER_FRAGMENT = 20;
const MAP_LINKS_PER_FRAGMENT = 6;

function* strongestLinks(graph: CaseGraph): Work<Link[]> {
  const links = new Map<string, Link>();
  for (let index = 0; index < graph.fragmentCount; index++) {
    for (const link of graph.links(index, MAP_LINKS_PER_FRAGMENT)) links.set(link.id, link);
    yield;
  }
  return [...links.values()];
}

const sourcesOf = oncePerGraph(countSources);

/** Reads a case's fragments and links for people to look at. */
@Injectable()
export class BrowseService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
  ) {}

  async listFragments(
    scope: CaseScope & { documentId: string },
    query: PageQuery,
  ): Promise<Page<CitedFragment>> {
    const { caseId, documentId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      found(await tenant.db.document.findFirst({ where: { caseId, id: documentId } }), 'document');
      const rows = await tenant.db.fragment.findMany({
        where: { caseId, documentId, position: { gt: numberCursor(query) ?? -1 } },
        select: { id: true, position: true },
        orderBy: { position: 'asc' },
        take: query.limit + 1,
      });
      const page = toPage(
        rows,
        query,
        (row) => row.position,
        (row) => row.id,
      );
      return { ...page, items: await citeFragments(tenant, caseId, page.items) };
    });
  }

  async describeFragment(scope: CaseScope & { fragmentId: string }): Promise<{
    fragment: CitedFragment;
    links: Link[];
    neighbours: CitedFragment[];
    names: { name: string; fragmentCount: number }[];
  }> {
    const graph = await this.graphs.current(scope);
    const id =
      graph.indexOf(scope.fragmentId) >= 0
        ? scope.fragmentId
        : await this.database.sqlInWorkspace(scope.workspaceId, (tenant) =>
            currentIdOf(tenant, scope.caseId, scope.fragmentId),
          );
    const index = graph.indexOf(id);
    const links = index < 0 ? [] : graph.links(index, LINKS_PER_FRAGMENT);
    const ends = links.flatMap((link) => [link.from, link.to]);
    const [fragment, ...neighbours] = await this.cite(scope, [id, ...ends]);
    return {
      fragment: found(fragment, 'fragment'),
      links,
      neighbours,
      names: index < 0 ? [] : graph.namesIn(index),
    };
  }

  /** A source's reliability is its rating, which a document's own may override. */
  async listSources(scope: CaseScope, query: PageQuery): Promise<Page<Source>> {
    const graph = await this.graphs.current(scope);
    const correct = await this.database.inWorkspace(scope.workspaceId, (tenant) =>
      readCorrector(tenant, scope.caseId),
    );
    const { items, nextCursor } = pageOfList(await sourcesOf(graph, scope.userId), query);
    const rate = (source: string): number | null =>
      correct<{ source: string; reliability?: number }>('', { source }).reliability ?? null;
    return { items: items.map((item) => ({ ...item, reliability: rate(item.source) })), nextCursor };
  }

  async drawMap(
    scope: CaseScope,
    limit: number,
  ): Promise<{ whole: boolean; fragments: CitedFragment[]; links: Link[] }> {
    const { _sum: totals } = await this.database.inWorkspace(scope.workspaceId, ({ db }) =>
      db.document.aggregate({
        where: { caseId: scope.caseId, status: { in: ['ready', 'pending'] } },
        _sum: { fragmentCount: true },
      }),
    );
    if ((totals.fragmentCount ?? 0) > limit) return { whole: false, fragments: [], links: [] };
    const graph = await this.graphs.current(scope);
    const indexes = Array.from({ length: graph.fragmentCount }, (_, index) => index);
    const links = await inTurns(scope.userId, strongestLinks(graph));
    return {
      whole: true,
      fragments: await this.cite(
        scope,
        indexes.map((index) => graph.fragment(index).id),
      ),
      links,
    };
  }

  private async cite({ workspaceId, caseId }: CaseScope, ids: string[]): Promise<CitedFragment[]> {
    return this.database.inWorkspace(workspaceId, (tenant) => citeFragments(tenant, caseId, ids));
  }
}

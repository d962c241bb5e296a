import { Injectable } from '@nestjs/common';
import type { CitedFragment, Link, Page, SearchQuery, Source } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, countSources } from '@trails/graph';
import { type CaseScope, found, holdsSearch, pageOfList } from '../core';
import { citeFragments, countEvidence, currentIdOf, readCorrector } from '../documents';
import { inTurns, OffLoop, oncePerGraph, type Work } from '../off-loop';
import { GraphStore } from './graph-store';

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

  @OffLoop()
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
        : await this.database.inWorkspace(scope.workspaceId, (tx) =>
            currentIdOf(tx, scope.caseId, scope.fragmentId),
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
  @OffLoop()
  async listSources(scope: CaseScope, query: SearchQuery): Promise<Page<Source>> {
    const graph = await this.graphs.current(scope);
    const correct = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      readCorrector(tx, scope.caseId),
    );
    const sources = (await sourcesOf(graph, scope)).filter(({ source }) => holdsSearch(source, query.q));
    const { items, nextCursor } = pageOfList(sources, query);
    const rate = (source: string): number | null =>
      correct<{ source: string; reliability?: number }>('', { source }).reliability ?? null;
    return { items: items.map((item) => ({ ...item, reliability: rate(item.source) })), nextCursor };
  }

  @OffLoop()
  async drawMap(
    scope: CaseScope,
    limit: number,
  ): Promise<{ whole: boolean; fragments: CitedFragment[]; links: Link[] }> {
    const { fragmentCount } = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      countEvidence(tx, scope.caseId),
    );
    if (fragmentCount > limit) return { whole: false, fragments: [], links: [] };
    const graph = await this.graphs.current(scope);
    const indexes = Array.from({ length: graph.fragmentCount }, (_, index) => index);
    const links = await inTurns(scope, strongestLinks(graph));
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
    return this.database.inWorkspace(workspaceId, (tx) => citeFragments(tx, caseId, ids));
  }
}

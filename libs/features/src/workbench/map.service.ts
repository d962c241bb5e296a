import { Injectable } from '@nestjs/common';
import type { CitedFragment, Link } from '@trails/contracts';
import { Database } from '@trails/database';
import { TextSearch } from '@trails/graph';
import type { CaseScope } from '../core';
import { citeFragments } from '../documents';
import { GraphStore } from '../graphs';
import { OffLoop } from '../off-loop';
import { SearchService } from '../search';
import { commonestNames, mentionsOf } from './names';

const MAP = { matches: 60, names: 12, linksPerFragment: 4 };

@Injectable()
export class MapService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  /** A way into a case that is too large to draw whole. */
  @OffLoop()
  async drawAround(scope: CaseScope, q: string): Promise<{ fragments: CitedFragment[]; links: Link[] }> {
    const graph = await this.graphs.current(scope);
    const centres = q
      ? (await this.search.find(scope, graph, new TextSearch(q))).slice(0, MAP.matches)
      : (await commonestNames(graph, scope))
          .slice(0, MAP.names)
          .flatMap((name) => mentionsOf(graph, name).slice(0, MAP.matches / MAP.names));
    const links = centres.flatMap((index) => graph.links(index, MAP.linksPerFragment));
    const ids = [
      ...centres.map((index) => graph.fragments.id(index)),
      ...links.flatMap(({ from, to }) => [from, to]),
    ];
    return {
      fragments: await this.database.inWorkspace(scope.workspaceId, (tx) =>
        citeFragments(tx, scope.caseId, ids),
      ),
      links: [...new Map(links.map((link) => [link.id, link])).values()],
    };
  }
}

import { Injectable } from '@nestjs/common';
import type { HitPage } from '@trails/contracts';
import { Database } from '@trails/database';
import { TextSearch } from '@trails/graph';
import type { CaseScope } from '../core';
import { GraphStore } from '../graphs';
import { OffLoop } from '../off-loop';
import { type FilterQuery, SearchService } from '../search';
import { listReadIds, recordReadings } from './reading.store';

@Injectable()
export class UnreadService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  @OffLoop()
  async list(scope: CaseScope, query: FilterQuery): Promise<HitPage> {
    const graph = await this.graphs.current(scope);
    const ids = await this.database.inWorkspace(scope.workspaceId, (tx) => listReadIds(tx, scope.caseId));
    const read = new Set(ids.map((id) => graph.indexOf(id)));
    const search = new TextSearch(query.q);
    const matching = await this.search.find(scope, graph, search);
    return this.search.page(
      scope,
      graph,
      matching.filter((index) => !read.has(index)),
      search,
      query,
    );
  }

  async record(scope: CaseScope, fragmentIds: string[]): Promise<void> {
    await this.database.inCase(scope, (tx) => recordReadings(tx, scope.caseId, fragmentIds));
  }
}

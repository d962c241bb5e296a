import { Injectable } from '@nestjs/common';
import type { HitPage } from '@trails/contracts';
import { Database } from '@trails/database';
import { EvidenceHooks } from '../evidence/evidence-hooks';
import { GraphStore } from '../evidence/graph-store';
import { lockCase } from '../platform/case-feed';
import type { CaseScope } from '../platform/scope';
import { inTurns } from '../platform/turns';
import { moveReadings, recordReadings } from './readings';
import { type FilterQuery, SearchService } from './search.service';
import { TextSearch } from './text-search';

@Injectable()
export class UnreadService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
    hooks: EvidenceHooks,
  ) {
    hooks.onMove(moveReadings);
  }

  async list(scope: CaseScope, query: FilterQuery): Promise<HitPage> {
    const graph = await this.graphs.current(scope);
    const rows = await this.database.inWorkspace(scope.workspaceId, ({ db }) =>
      db.reading.findMany({ where: { caseId: scope.caseId }, select: { fragmentId: true } }),
    );
    const read = new Set(rows.map(({ fragmentId }) => graph.indexOf(fragmentId)));
    const search = new TextSearch(query.q);
    const matching = await inTurns(scope.userId, search.run(graph));
    return this.search.page(
      scope,
      graph,
      matching.filter((index) => !read.has(index)),
      search,
      query,
    );
  }

  async record({ workspaceId, caseId }: CaseScope, fragmentIds: string[]): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      await recordReadings(tenant, caseId, fragmentIds);
    });
  }
}

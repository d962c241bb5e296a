import { Injectable } from '@nestjs/common';
import type { CitedFragment, Hit } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, TextSearch } from '@trails/graph';
import type { CaseScope } from '../core';
import { citeFragments, currentIdOf } from '../documents';
import { SearchService } from './search.service';

/** For views that arrange a graph's fragments in their own way, within `@OffLoop()` methods. */
@Injectable()
export class Passages {
  constructor(
    private readonly database: Database,
    private readonly search: SearchService,
  ) {}

  async matching(scope: CaseScope, graph: CaseGraph, q: string): Promise<number[]> {
    return this.search.find(scope, graph, new TextSearch(q));
  }

  /** By fragment number. */
  async cite(
    { workspaceId, caseId }: CaseScope,
    graph: CaseGraph,
    indexes: number[],
  ): Promise<Map<number, CitedFragment>> {
    const byId = new Map(indexes.map((index) => [graph.fragments.id(index), index]));
    const cited = await this.database.inWorkspace(workspaceId, (tx) =>
      citeFragments(tx, caseId, [...byId.keys()]),
    );
    return new Map(cited.map((fragment) => [byId.get(fragment.id)!, fragment]));
  }

  marked(fragments: CitedFragment[], q: string): Hit[] {
    return fragments.map((fragment) => ({ ...fragment, matches: this.wordsIn(fragment.text, q) }));
  }

  wordsIn(text: string, q: string): string[] {
    return q ? new TextSearch(q).matchesIn(text) : [];
  }

  /** An id from an earlier reading leads to the passage that holds its text now. */
  async currentId({ workspaceId, caseId }: CaseScope, id: string): Promise<string> {
    return this.database.inWorkspace(workspaceId, (tx) => currentIdOf(tx, caseId, id));
  }
}

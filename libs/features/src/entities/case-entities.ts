import { Injectable } from '@nestjs/common';
import { type CaseGraph, type Entities, readEntities } from '@trails/graph';
import type { CaseScope } from '../core';
import { GraphStore } from '../graphs';
import { oncePerGraph } from '../off-loop';

const entitiesOf = oncePerGraph(readEntities);

/** For `@OffLoop()` methods. It gives the same object until the graph, or an analyst's word on an entity, changes. */
@Injectable()
export class CaseEntities {
  constructor(private readonly graphs: GraphStore) {}

  async current(scope: CaseScope): Promise<Entities> {
    return this.of(scope, await this.graphs.current(scope));
  }

  /** Of any version of the case's graph, with today's retypes and hides. */
  async of(scope: CaseScope, graph: CaseGraph): Promise<Entities> {
    return entitiesOf(graph, scope);
  }
}

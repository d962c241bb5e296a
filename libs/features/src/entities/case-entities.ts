import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { type CaseGraph, decideEntities, type Entities, type Entity, indexEntities } from '@trails/graph';
import { type CaseScope, found } from '../core';
import { GraphStore } from '../graphs';
import { inTurns, oncePerGraph } from '../off-loop';
import { listDecisions } from './decision.store';
import { ModelTypes } from './model-types';

const indexOf = oncePerGraph(indexEntities);

/** For `@OffLoop()` methods. It gives the same object until the graph, or an analyst's word on an entity, changes. */
@Injectable()
export class CaseEntities {
  private readonly latest = new WeakMap<CaseGraph, { state: string; entities: Entities }>();

  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly modelTypes: ModelTypes,
  ) {}

  async current(scope: CaseScope): Promise<Entities> {
    return this.of(scope, await this.graphs.current(scope));
  }

  /** Of any version of the case's graph, with today's retypes and hides. */
  async of(scope: CaseScope, graph: CaseGraph): Promise<Entities> {
    const decisions = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      listDecisions(tx, scope.caseId),
    );
    const index = await indexOf(graph, scope);
    const modelTypes = await this.modelTypes.of(scope, index);
    const state = JSON.stringify([decisions, modelTypes?.size ?? 0]);
    if (this.latest.get(graph)?.state !== state) {
      const entities = await inTurns(scope, decideEntities(index, decisions, modelTypes));
      // Somebody who asked at the same time may have finished first.
      if (this.latest.get(graph)?.state !== state) this.latest.set(graph, { state, entities });
    }
    return this.latest.get(graph)!.entities;
  }

  /** A hidden one too. */
  async one(scope: EntityScope): Promise<{ entities: Entities; entity: Entity }> {
    const entities = await this.current(scope);
    return { entities, entity: found(entities.findEvenIfHidden(scope.entityId), 'entity') };
  }
}

export type EntityScope = CaseScope & { entityId: string };

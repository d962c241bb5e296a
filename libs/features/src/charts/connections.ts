import { Injectable } from '@nestjs/common';
import type { RunRequest } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { type Manifest, mayAskConnection, withConnection } from '@trails/swarm';
import type { CaseScope } from '../core';
import { CaseEntities } from '../entities';
import { inTurns } from '../off-loop';
import { readRelations } from './relation.store';

/** Gives a new run between two entities the ties that it walks. */
@Injectable()
export class Connections {
  constructor(
    private readonly database: Database,
    private readonly entities: CaseEntities,
  ) {}

  /** The manifest of any other run comes back as it is. */
  async pin(scope: CaseScope, graph: CaseGraph, request: RunRequest, manifest: Manifest): Promise<Manifest> {
    if (manifest.judgements || !mayAskConnection(request)) return manifest;
    const entities = await this.entities.of(scope, graph);
    const relations = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      readRelations(tx, scope.caseId),
    );
    return inTurns(scope, withConnection(manifest, request, entities, relations));
  }
}

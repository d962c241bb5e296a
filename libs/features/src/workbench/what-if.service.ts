import { Injectable } from '@nestjs/common';
import type { Comparison, Robustness, Run, RunResult } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { type Manifest, ManifestMismatchError } from '@trails/swarm';
import { found, Refusal } from '../core';
import { citeFragments } from '../documents';
import { GraphStore } from '../graphs';
import { FRAGMENTS_PER_STEP, inTurns, OffLoop, type Work } from '../off-loop';
import { getRun, requireWalkable, RunControlService, type RunScope } from '../runs';
import { fragmentsNamedBy, runBaselines } from './baselines';
import { testRobustness } from './robustness';

type Source = { documentId: string } | { source: string };

const MOST_SUPPRESSED = 10_000;

function* fragmentsFrom({ fragments }: CaseGraph, from: Source): Work<string[]> {
  const ids: string[] = [];
  for (const [at, { documentId }] of fragments.segments.entries()) {
    if ('documentId' in from && documentId !== from.documentId) continue;
    for (let index = fragments.firsts[at]; index < fragments.firsts[at + 1]; index++) {
      if (index % FRAGMENTS_PER_STEP === 0) yield;
      if ('documentId' in from || fragments.passage(index).source === from.source)
        ids.push(fragments.id(index));
    }
  }
  return ids;
}

/** Asks what a finished run's finding rests on. */
@Injectable()
export class WhatIfService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly control: RunControlService,
  ) {}

  @OffLoop()
  async suppressSource(scope: RunScope, source: Source): Promise<Run> {
    const ids = await inTurns(scope, fragmentsFrom((await this.load(scope)).graph, source));
    if (ids.length === 0) throw new Refusal(422, 'This run had no evidence from that source.');
    if (ids.length > MOST_SUPPRESSED) {
      throw new Refusal(
        422,
        `That source has ${ids.length} fragments; a what-if suppresses at most ${MOST_SUPPRESSED}.`,
      );
    }
    return this.control.startWhatIf(scope, ids);
  }

  @OffLoop()
  async robustness(scope: RunScope, rank: number): Promise<Robustness> {
    return this.walkAgain(scope, (graph, manifest, { corridors }) =>
      testRobustness(graph, manifest, found(corridors.at(rank - 1), 'corridor')),
    );
  }

  @OffLoop()
  async baselines(scope: RunScope, rank: number): Promise<Comparison> {
    const baselines = await this.walkAgain(scope, (graph, manifest, result) => {
      if (rank > 1) found(result.corridors.at(rank - 1), 'corridor');
      return runBaselines(graph, manifest, result, rank);
    });
    const fragments = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      citeFragments(tx, scope.caseId, fragmentsNamedBy(baselines)),
    );
    return { baselines, fragments };
  }

  private async walkAgain<Outcome>(
    scope: RunScope,
    vary: (graph: CaseGraph, manifest: Manifest, result: RunResult) => Work<Outcome>,
  ): Promise<Outcome> {
    const { graph, manifest, result, tick } = await this.load(scope);
    if (tick < manifest.ticks) throw new Refusal(409, 'Only a run that walked to its end can be tested.');
    try {
      return await inTurns(scope, vary(graph, manifest, result));
    } catch (error) {
      throw error instanceof ManifestMismatchError
        ? new Refusal(409, `${error.message} Run it again first.`)
        : error;
    }
  }

  private async load(
    scope: RunScope,
  ): Promise<{ graph: CaseGraph; manifest: Manifest; result: RunResult; tick: number }> {
    const row = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      getRun(tx, scope, 'manifest', 'result'),
    );
    const { graphVersion, manifest, result, tick, engineVersion } = row;
    requireWalkable({ engineVersion });
    if (graphVersion === null || !manifest || !result)
      throw new Refusal(409, 'This run has no result to vary.');
    const graph = await this.graphs.atVersion(scope, graphVersion);
    return { graph, manifest, result, tick };
  }
}

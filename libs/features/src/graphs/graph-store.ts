import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { GraphEdit } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { LRUCache } from 'lru-cache';
import { type CaseKey, found, Log } from '../core';
import { findCase } from '../directory';
import { countErased, readVersion } from '../documents';
import { BlobStore } from '../files';
import { Loop } from '../off-loop';
import { CaseGraphs } from './case-graphs';
import { GraphStorage } from './graph-storage';

const CACHED_FRAGMENTS = 1_500_000;
const CACHED_CASES = 100;
/** How soon a process that did not make an erasure, or any after a deletion, drops the text from its memory. */
const SWEEP_MS = 10_000;

interface CaseState {
  version: number;
  erasedCount: number;
}

interface HeldCase extends CaseKey {
  erasedCount: number;
  graphs: CaseGraphs;
}

const keyOf = ({ workspaceId, caseId }: CaseKey): string => `${workspaceId}/${caseId}`;

/**
 * Case graphs by version. Only an erasure can outdate one. The versions of a case share their words, so
 * it outdates them all.
 */
@Injectable()
export class GraphStore implements OnModuleDestroy {
  private readonly cache = new LRUCache<string, HeldCase>({
    max: CACHED_CASES,
    maxSize: CACHED_FRAGMENTS,
    sizeCalculation: ({ graphs }) => Math.min(graphs.fragmentCount + 1, CACHED_FRAGMENTS),
  });
  private sweeping?: Promise<void>;
  private readonly timer = setInterval(() => {
    this.sweeping ??= this.dropErased()
      .catch((error: unknown) => this.log.error('Cached graphs were not checked for erasures', error))
      .finally(() => (this.sweeping = undefined));
  }, SWEEP_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly storage: GraphStorage,
    private readonly loop: Loop,
    private readonly log: Log,
  ) {}

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    await this.sweeping;
  }

  /** Throws `GraphErasedError` for a version that held erased evidence. */
  async atVersion({ workspaceId, caseId }: CaseKey, version: number): Promise<CaseGraph> {
    const erasedCount = await this.database.inWorkspace(workspaceId, (tx) => countErased(tx, caseId));
    return this.fetch({ workspaceId, caseId }, version, erasedCount);
  }

  /** As `atVersion`, with no query where the graph is cached. The caller must `assertNotErased` when it commits. */
  async beforeCommit(key: CaseKey, version: number): Promise<CaseGraph> {
    return this.cache.get(keyOf(key))?.graphs.cached(version) ?? this.atVersion(key, version);
  }

  async current({ workspaceId, caseId }: CaseKey): Promise<CaseGraph> {
    const { version, erasedCount } = found(await this.stateOf({ workspaceId, caseId }), 'case');
    return this.fetch({ workspaceId, caseId }, version, erasedCount);
  }

  /** A version's encoded segments, by document id, and its edits: all that builds it again elsewhere. */
  async contents(
    key: CaseKey,
    version: number,
  ): Promise<{ segments: Map<string, Uint8Array>; edits: GraphEdit[] }> {
    const { documents, edits } = await this.database.inWorkspace(key.workspaceId, (tx) =>
      readVersion(tx, key.caseId, version),
    );
    const stored = await this.blobs.fetch(
      key,
      'segment',
      documents.map(({ segmentId }) => segmentId),
    );
    const segments = documents.map(
      ({ id, segmentId }) => [id, found(stored.get(segmentId), 'stored segment')] as const,
    );
    return { segments: new Map(segments), edits };
  }

  /** Drops from this process's memory each graph whose case has since had an erasure, or been deleted. */
  async dropErased(): Promise<void> {
    for (const [key, held] of [...this.cache.entries()]) {
      const isOutdated = (await this.stateOf(held))?.erasedCount !== held.erasedCount;
      if (isOutdated && this.cache.peek(key)?.graphs === held.graphs) this.cache.delete(key);
    }
  }

  private async stateOf({ workspaceId, caseId }: CaseKey): Promise<CaseState | undefined> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = await findCase(tx, caseId);
      return row ? { version: row.graphVersion, erasedCount: await countErased(tx, caseId) } : undefined;
    });
  }

  private async fetch(key: CaseKey, version: number, erasedCount: number): Promise<CaseGraph> {
    this.loop.requireWorker();
    let held = this.cache.get(keyOf(key));
    if (!held || held.erasedCount < erasedCount) {
      held = { ...key, erasedCount, graphs: new CaseGraphs(key, this.storage.of(key, erasedCount)) };
      this.cache.set(keyOf(key), held);
    }
    const { graphs } = held;
    const countBefore = graphs.fragmentCount;
    const graph = await graphs.at(version);
    // The cache weighs only a value that is new to it.
    const latest = graphs.fragmentCount !== countBefore && this.cache.peek(keyOf(key));
    if (latest && latest.graphs === graphs) this.cache.set(keyOf(key), { ...latest });
    return graph;
  }
}

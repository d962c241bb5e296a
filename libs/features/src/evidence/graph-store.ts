import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { GraphEdit } from '@trails/contracts';
import { Database, type SqlTenant } from '@trails/database';
import { type CaseGraph, decodeSegment, type Segment } from '@trails/graph';
import { LRUCache } from 'lru-cache';
import { Log } from '../platform/log';
import { found } from '../platform/refusal';
import type { CaseKey } from '../platform/scope';
import { BlobStore } from './blob-store';
import { CaseGraphs, type CaseStorage, type VersionInputs } from './case-graphs';
import { CheckpointStore } from './checkpoint-store';
import { assertNotErased, countErased, readVersion, type VersionContents } from './graph-versions';

const CACHED_FRAGMENTS = 1_500_000;
const CACHED_CASES = 100;
/** It bounds the encoded segments that are in memory at once. */
const FRAGMENTS_PER_FETCH = 20_000;
/** How soon a process that did not make an erasure drops the erased text from its memory. */
const SWEEP_MS = 10_000;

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
  private storing = Promise.resolve();
  private isClosed = false;
  private readonly timer = setInterval(() => {
    this.sweeping ??= this.dropErased()
      .catch((error: unknown) => this.log.error('Cached graphs were not checked for erasures', error))
      .finally(() => (this.sweeping = undefined));
  }, SWEEP_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly checkpoints: CheckpointStore,
    private readonly log: Log,
  ) {}

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    this.isClosed = true;
    await Promise.all([this.sweeping, this.storing]);
  }

  /** Throws `GraphErasedError` for a version that held erased evidence. */
  async atVersion({ workspaceId, caseId }: CaseKey, version: number): Promise<CaseGraph> {
    const erasedCount = await this.database.sqlInWorkspace(workspaceId, (tenant) =>
      countErased(tenant, caseId),
    );
    return this.fetch({ workspaceId, caseId }, version, erasedCount);
  }

  /** As `atVersion`, with no query where the graph is cached. The caller must `assertNotErased` when it commits. */
  async beforeCommit(key: CaseKey, version: number): Promise<CaseGraph> {
    return this.cache.get(keyOf(key))?.graphs.cached(version) ?? this.atVersion(key, version);
  }

  async current({ workspaceId, caseId }: CaseKey): Promise<CaseGraph> {
    const rows = await this.database.sqlInWorkspace(
      workspaceId,
      ({ sql }) => sql<{ version: number; erasedCount: number }>`
        SELECT graph_version AS version,
          (SELECT count(*) FROM documents WHERE case_id = c.id AND status = 'erased')::integer AS "erasedCount"
        FROM cases c WHERE id = ${caseId}::uuid`,
    );
    const { version, erasedCount } = found(rows.at(0), 'case');
    return this.fetch({ workspaceId, caseId }, version, erasedCount);
  }

  /** A version's encoded segments, by document id, and its edits: all that builds it again elsewhere. */
  async contents(
    tenant: SqlTenant,
    caseId: string,
    version: number,
  ): Promise<{ segments: Map<string, Uint8Array>; edits: GraphEdit[] }> {
    const { documents, edits } = await readVersion(tenant, caseId, version);
    const stored = await this.blobs.get(
      tenant,
      caseId,
      'segment',
      documents.map(({ segmentId }) => segmentId),
    );
    const segments = documents.map(
      ({ id, segmentId }) => [id, found(stored.get(segmentId), 'stored segment')] as const,
    );
    return { segments: new Map(segments), edits };
  }

  /** Drops from this process's memory each graph that was loaded before its case's latest erasure. */
  async dropErased(): Promise<void> {
    for (const [key, { workspaceId, caseId, erasedCount }] of [...this.cache.entries()]) {
      const count = await this.database.sqlInWorkspace(workspaceId, (tenant) => countErased(tenant, caseId));
      if (count !== erasedCount && this.cache.peek(key)?.erasedCount === erasedCount) this.cache.delete(key);
    }
  }

  private async fetch(key: CaseKey, version: number, erasedCount: number): Promise<CaseGraph> {
    let held = this.cache.get(keyOf(key));
    if (!held || held.erasedCount < erasedCount) {
      held = { ...key, erasedCount, graphs: new CaseGraphs(this.storageOf(key, erasedCount)) };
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

  private storageOf({ workspaceId, caseId }: CaseKey, erasedCount: number): CaseStorage {
    const key = { workspaceId, caseId, erasedCount };
    let distrusted: string | undefined;
    return {
      load: (version, atHand) => this.load(key, version, atHand),
      loadCheckpoint: async () => {
        const seal = await this.database.sqlInWorkspace(workspaceId, (tenant) =>
          this.checkpoints.findSeal(tenant, caseId),
        );
        if (!seal) return undefined;
        const [state, inputs] = await Promise.all([
          this.database.sqlInWorkspace(workspaceId, (tenant) => this.checkpoints.read(tenant, seal)),
          this.load(key, seal.version, new Map()),
        ]);
        if (!state) distrusted = seal.name;
        return state && { ...inputs, state };
      },
      offerCheckpoint: (checkpoint) => {
        const isCurrent = (): boolean => !this.isClosed && checkpoint.isCurrent();
        this.storing = this.storing
          .then(() =>
            isCurrent() ? this.checkpoints.keep(key, { ...checkpoint, isCurrent }, distrusted) : undefined,
          )
          .catch((error: unknown) => this.log.error("A graph's checkpoint was not stored", error));
      },
    };
  }

  private async load(
    { workspaceId, caseId }: CaseKey,
    version: number,
    atHand: Map<string, Segment>,
  ): Promise<VersionInputs> {
    return this.database.sqlInWorkspace(workspaceId, async (tenant) => {
      const { documents, edits } = await readVersion(tenant, caseId, version);
      const segments = new Map<string, Segment>();
      for (const { segmentId } of documents)
        if (atHand.has(segmentId)) segments.set(segmentId, atHand.get(segmentId)!);
      for (const ids of inBatches(documents.filter(({ segmentId }) => !segments.has(segmentId)))) {
        const stored = await this.blobs.get(tenant, caseId, 'segment', ids);
        if (stored.size < ids.length) await assertNotErased(tenant, caseId, version);
        for (const id of ids) segments.set(id, decodeSegment(found(stored.get(id), 'stored segment')));
      }
      return { segments, edits };
    });
  }
}

function* inBatches(documents: VersionContents['documents']): Generator<string[]> {
  let [ids, total] = [[] as string[], 0];
  for (const { segmentId, fragmentCount } of documents) {
    ids.push(segmentId);
    if ((total += fragmentCount) < FRAGMENTS_PER_FETCH) continue;
    yield ids;
    [ids, total] = [[], 0];
  }
  if (ids.length > 0) yield ids;
}

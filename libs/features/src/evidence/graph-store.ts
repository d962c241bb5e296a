import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { GraphEdit } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { buildGraph, type CaseGraph, decodeSegment, type Segment } from '@trails/graph';
import { LRUCache } from 'lru-cache';
import { Log } from '../platform/log';
import { found } from '../platform/refusal';
import type { CaseKey } from '../platform/scope';
import { BlobStore } from './blob-store';
import { countErased, readVersion } from './graph-versions';
import { IndexStore } from './index-store';

const CACHED_FRAGMENTS = 1_500_000;
const CACHED_GRAPHS = 100;
/** How soon a process that did not make an erasure drops the erased text from its memory. */
const SWEEP_MS = 10_000;

interface Wanted extends CaseKey {
  version: number;
  erasedCount: number;
}

interface LoadedGraph {
  graph: CaseGraph;
  segments: Map<string, Segment>;
  wanted: Wanted;
}

/**
 * Case graphs by version. Only an erasure can outdate one, so the number of erased documents is
 * part of the cache's key.
 */
@Injectable()
export class GraphStore implements OnModuleDestroy {
  private readonly cache = new LRUCache<string, LoadedGraph, Wanted>({
    max: CACHED_GRAPHS,
    maxSize: CACHED_FRAGMENTS,
    sizeCalculation: ({ graph }) => Math.min(graph.fragmentCount + 1, CACHED_FRAGMENTS),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.build(context),
  });
  private sweeping?: Promise<void>;
  private storing = Promise.resolve();
  private readonly timer = setInterval(() => {
    this.sweeping ??= this.dropErased()
      .catch((error: unknown) => this.log.error('Cached graphs were not checked for erasures', error))
      .finally(() => (this.sweeping = undefined));
  }, SWEEP_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly indexes: IndexStore,
    private readonly log: Log,
  ) {}

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([this.sweeping, this.storing]);
  }

  /** Throws `GraphErasedError` for a version that held erased evidence. */
  async atVersion({ workspaceId, caseId }: CaseKey, version: number): Promise<CaseGraph> {
    const erasedCount = await this.database.sqlInWorkspace(workspaceId, (tenant) =>
      countErased(tenant, caseId),
    );
    return this.fetch({ workspaceId, caseId, version, erasedCount });
  }

  /** As `atVersion`, with no query where the graph is cached. The caller must `assertNotErased` when it commits. */
  async beforeCommit(key: CaseKey, version: number): Promise<CaseGraph> {
    const prefix = `${key.workspaceId}/${key.caseId}/${version}/`;
    return this.cache.find((_, cached) => cached.startsWith(prefix))?.graph ?? this.atVersion(key, version);
  }

  async current({ workspaceId, caseId }: CaseKey): Promise<CaseGraph> {
    const rows = await this.database.sqlInWorkspace(
      workspaceId,
      ({ sql }) => sql<{ version: number; erasedCount: number }>`
        SELECT graph_version AS version,
          (SELECT count(*) FROM documents WHERE case_id = c.id AND status = 'erased')::integer AS "erasedCount"
        FROM cases c WHERE id = ${caseId}::uuid`,
    );
    return this.fetch({ workspaceId, caseId, ...found(rows.at(0), 'case') });
  }

  /** A version's encoded segments, by document id, and its edits: all that builds it again elsewhere. */
  async contents(
    tenant: Tenant,
    caseId: string,
    version: number,
  ): Promise<{ segments: Map<string, Uint8Array>; edits: GraphEdit[] }> {
    const { documentIds, edits } = await readVersion(tenant, caseId, version);
    return { segments: await this.blobs.get(tenant, caseId, 'segment', documentIds), edits };
  }

  /** Drops from this process's memory each graph that was loaded before its case's latest erasure. */
  async dropErased(): Promise<void> {
    const counts = new Map<string, number>();
    for (const [key, { wanted }] of [...this.cache.entries()]) {
      const { workspaceId, caseId } = wanted;
      if (!counts.has(caseId)) {
        counts.set(
          caseId,
          await this.database.sqlInWorkspace(workspaceId, (tenant) => countErased(tenant, caseId)),
        );
      }
      if (counts.get(caseId) !== wanted.erasedCount) this.cache.delete(key);
    }
  }

  private async fetch(context: Wanted): Promise<CaseGraph> {
    const key = `${context.workspaceId}/${context.caseId}/${context.version}/${context.erasedCount}`;
    return (await this.cache.forceFetch(key, { context })).graph;
  }

  private async build(wanted: Wanted): Promise<LoadedGraph> {
    const { workspaceId, caseId, version } = wanted;
    // Another version of the case shares most of its segments with this one.
    const known = this.cache.find((_, key) => key.startsWith(`${workspaceId}/${caseId}/`))?.segments;
    const { documentIds, edits, stored, index } = await this.database.inWorkspace(
      workspaceId,
      async (tenant) => {
        const contents = await readVersion(tenant, caseId, version);
        const missing = contents.documentIds.filter((id) => !known?.has(id));
        const index = await this.indexes.find(tenant, caseId, version);
        return { ...contents, index, stored: await this.blobs.get(tenant, caseId, 'segment', missing) };
      },
    );
    const segments = new Map(
      documentIds.map((id) => [id, known?.get(id) ?? decodeSegment(found(stored.get(id), 'stored segment'))]),
    );
    const graph = buildGraph([...segments.values()], edits, index);
    if (!index) {
      this.storing = this.storing
        .then(() => this.indexes.keep(wanted, version, graph))
        .catch((error: unknown) => this.log.error("A graph's index was not stored", error));
    }
    return { graph, segments, wanted };
  }
}

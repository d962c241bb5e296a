import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { buildGraph, type CaseGraph, decodeSegment, type Segment } from '@trails/graph';
import { LRUCache } from 'lru-cache';
import { found } from '../platform/refusal';
import type { CaseKey } from '../platform/scope';
import { BlobStore } from './blob-store';

const CACHED_FRAGMENTS = 1_500_000;
const CACHED_GRAPHS = 100;

interface LoadedGraph {
  graph: CaseGraph;
  segments: Map<string, Segment>;
}

/** Case graphs by version. A version never changes, so a cached graph is never stale. */
@Injectable()
export class GraphStore {
  private readonly cache = new LRUCache<string, LoadedGraph, CaseKey & { version: number }>({
    max: CACHED_GRAPHS,
    maxSize: CACHED_FRAGMENTS,
    sizeCalculation: ({ graph }) => Math.min(graph.fragmentCount + 1, CACHED_FRAGMENTS),
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.read(context, context.version),
  });

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
  ) {}

  async atVersion({ workspaceId, caseId }: CaseKey, version: number): Promise<CaseGraph> {
    const context = { workspaceId, caseId, version };
    return (await this.cache.forceFetch(`${workspaceId}/${caseId}/${version}`, { context })).graph;
  }

  async current(key: CaseKey): Promise<CaseGraph> {
    const row = await this.database.inWorkspace(key.workspaceId, ({ db }) =>
      db.case.findUnique({ where: { id: key.caseId }, select: { graphVersion: true } }),
    );
    return this.atVersion(key, found(row, 'case').graphVersion);
  }

  private async read({ workspaceId, caseId }: CaseKey, version: number): Promise<LoadedGraph> {
    // Another version of the case shares most of its segments with this one.
    const known = this.cache.find((_, key) => key.startsWith(`${workspaceId}/${caseId}/`))?.segments;
    const { ids, stored } = await this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.document.findMany({
        where: { caseId, addedIn: { lte: version } },
        select: { id: true },
      });
      const ids = rows.map((row) => row.id);
      const missing = ids.filter((id) => !known?.has(id));
      return { ids, stored: await this.blobs.get(tenant, caseId, 'segment', missing) };
    });
    const segments = new Map(
      ids.map((id) => [id, known?.get(id) ?? decodeSegment(found(stored.get(id), 'stored segment'))]),
    );
    return { graph: buildGraph([...segments.values()]), segments };
  }
}

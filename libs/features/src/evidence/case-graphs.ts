import { setImmediate } from 'node:timers/promises';
import type { GraphEdit } from '@trails/contracts';
import { type CaseGraph, GraphBuilder, type Segment } from '@trails/graph';
import { LRUCache } from 'lru-cache';

/** A run, its twin and the Warden's check may each still be on another version. */
const CACHED_VERSIONS = 3;
/** A long build stops this often, for requests and for the renewal of job locks. */
const PAUSE_EVERY_MS = 20;

export interface VersionInputs {
  /** By the names of their blobs. */
  segments: Map<string, Segment>;
  edits: GraphEdit[];
}

/** Fetches what a version is made of, other than the segments that are at hand. */
export type LoadVersion = (version: number, atHand: Map<string, Segment>) => Promise<VersionInputs>;

/** The versions of one case that this process holds. Each is made from the one before, and they share their memory. */
export class CaseGraphs {
  /** Of the version built last. */
  fragmentCount = 0;
  private readonly builder = new GraphBuilder();
  private segments = new Map<string, Segment>();
  private building: Promise<unknown> = Promise.resolve();
  private readonly versions = new LRUCache<number, CaseGraph>({
    max: CACHED_VERSIONS,
    ignoreFetchAbort: true,
    fetchMethod: (version) => {
      const graph = this.building.then(() => this.build(version));
      this.building = graph.catch(() => undefined);
      return graph;
    },
  });

  constructor(private readonly load: LoadVersion) {}

  cached(version: number): CaseGraph | undefined {
    return this.versions.get(version);
  }

  at(version: number): Promise<CaseGraph> {
    return this.versions.forceFetch(version);
  }

  private async build(version: number): Promise<CaseGraph> {
    const { segments, edits } = await this.load(version, this.segments);
    const steps = this.builder.buildInSteps([...segments.values()], edits);
    let step = steps.next();
    for (let pausedMs = performance.now(); !step.done; step = steps.next()) {
      if (performance.now() - pausedMs < PAUSE_EVERY_MS) continue;
      await setImmediate();
      pausedMs = performance.now();
    }
    this.segments = segments;
    this.fragmentCount = step.value.fragmentCount;
    return step.value;
  }
}

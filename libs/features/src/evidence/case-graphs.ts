import { setImmediate } from 'node:timers/promises';
import type { GraphEdit } from '@trails/contracts';
import {
  type CaseGraph,
  CheckpointError,
  type CheckpointReader,
  GraphBuilder,
  type Segment,
} from '@trails/graph';
import { LRUCache } from 'lru-cache';
import type { Checkpoint } from './checkpoint-store';

/** A run, its twin and the Warden's check may each still be on another version. */
const CACHED_VERSIONS = 3;
/** A long build stops this often, for requests and for the renewal of job locks. */
const PAUSE_EVERY_MS = 20;
/** Writing a checkpoint waits this long after a build, so that it does not compete with whoever asked for that. */
const QUIET_MS = 3000;

export interface VersionInputs {
  /** By the names of their blobs. */
  segments: Map<string, Segment>;
  edits: GraphEdit[];
}

export interface CaseStorage {
  /** Fetches what a version is made of, other than the segments that are at hand. */
  load(version: number, atHand: Map<string, Segment>): Promise<VersionInputs>;
  loadCheckpoint(): Promise<(VersionInputs & { state: CheckpointReader }) | undefined>;
  /** Called once no new version has been asked for in a while. */
  offerCheckpoint(checkpoint: Checkpoint): void;
}

/** The versions of one case that this process holds. Each is made from the one before, and they share their memory. */
export class CaseGraphs {
  /** Of the version built last. */
  fragmentCount = 0;
  private readonly builder = new GraphBuilder();
  private segments = new Map<string, Segment>();
  private buildCount = 0;
  private quiet?: NodeJS.Timeout;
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

  constructor(private readonly storage: CaseStorage) {}

  cached(version: number): CaseGraph | undefined {
    return this.versions.get(version);
  }

  at(version: number): Promise<CaseGraph> {
    return this.versions.forceFetch(version);
  }

  private async build(version: number): Promise<CaseGraph> {
    const build = ++this.buildCount;
    clearTimeout(this.quiet);
    if (build === 1) await this.restore();
    const { segments, edits } = await this.storage.load(version, this.segments);
    const steps = this.builder.buildInSteps([...segments.values()], edits);
    let step = steps.next();
    for (let pausedMs = performance.now(); !step.done; step = steps.next()) {
      if (performance.now() - pausedMs < PAUSE_EVERY_MS) continue;
      await setImmediate();
      pausedMs = performance.now();
    }
    this.segments = segments;
    const fragmentCount = (this.fragmentCount = step.value.fragmentCount);
    const isCurrent = (): boolean => build === this.buildCount;
    const checkpoint = { version, fragmentCount, isCurrent, bytes: () => this.builder.checkpoint() };
    this.quiet = setTimeout(() => this.storage.offerCheckpoint(checkpoint), QUIET_MS).unref();
    return step.value;
  }

  private async restore(): Promise<void> {
    const stored = await this.storage.loadCheckpoint();
    if (!stored) return;
    this.segments = stored.segments;
    try {
      this.builder.restore(stored.state, [...stored.segments.values()], stored.edits);
    } catch (error) {
      if (!(error instanceof CheckpointError)) throw error;
    }
  }
}

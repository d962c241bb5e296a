import type { GraphEdit } from '@trails/contracts';
import {
  type CaseGraph,
  CheckpointError,
  type CheckpointReader,
  fragmentCountOf,
  GraphBuilder,
  type Segment,
} from '@trails/graph';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { CaseKey, WorkspaceScope } from '../core';
import { inTurns } from '../off-loop';
import type { GraphCheckpoint } from './checkpoint-store';

/** A run, its twin and the Warden's check may each still be on another version. */
const CACHED_VERSIONS = 3;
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
  offerCheckpoint(checkpoint: GraphCheckpoint): void;
}

/** The versions of one case that this process holds. Each is made from the one before, and they share their memory. */
export class CaseGraphs {
  /** Of the largest version built, whose memory the builder may still hold. */
  fragmentCount = 0;
  private readonly builder = new GraphBuilder();
  private segments = new Map<string, Segment>();
  private hasLookedForCheckpoint = false;
  private buildCount = 0;
  private quiet?: NodeJS.Timeout;
  private readonly building = new PQueue({ concurrency: 1 });
  /** Builds take turns with people's long work, as a line of their own. */
  private readonly line: WorkspaceScope;
  private latestVersion = -1;
  private readonly versions = new LRUCache<number, CaseGraph>({
    max: CACHED_VERSIONS,
    ignoreFetchAbort: true,
    fetchMethod: (version) => this.building.add(() => this.build(version)),
  });

  constructor(
    { workspaceId, caseId }: CaseKey,
    private readonly storage: CaseStorage,
  ) {
    this.line = { workspaceId, userId: caseId };
  }

  cached(version: number): CaseGraph | undefined {
    return this.versions.get(version);
  }

  at(version: number): Promise<CaseGraph> {
    return this.versions.forceFetch(version);
  }

  private async build(version: number): Promise<CaseGraph> {
    if (!this.hasLookedForCheckpoint) await this.restore();
    const { segments, edits } = await this.storage.load(version, this.segments);
    const inputs = [[...segments.values()], edits] as const;
    const fragmentCount = inputs[0].reduce((sum, segment) => sum + fragmentCountOf(segment), 0);
    // Taking the builder back to an early, small version would cost more than that version, and again to return.
    if (version < this.latestVersion && 2 * fragmentCount < this.fragmentCount) {
      return inTurns(this.line, new GraphBuilder().buildInSteps(...inputs), Infinity);
    }
    const build = ++this.buildCount;
    clearTimeout(this.quiet);
    const graph = await inTurns(this.line, this.builder.buildInSteps(...inputs), Infinity);
    this.segments = segments;
    this.latestVersion = Math.max(this.latestVersion, version);
    this.fragmentCount = Math.max(this.fragmentCount, fragmentCount);
    const isCurrent = (): boolean => build === this.buildCount;
    const checkpoint = { version, fragmentCount, isCurrent, bytes: () => this.builder.checkpoint() };
    this.quiet = setTimeout(() => this.storage.offerCheckpoint(checkpoint), QUIET_MS).unref();
    return graph;
  }

  private async restore(): Promise<void> {
    const stored = await this.storage.loadCheckpoint();
    this.hasLookedForCheckpoint = true;
    if (!stored) return;
    this.segments = stored.segments;
    try {
      this.builder.restore(stored.state, [...stored.segments.values()], stored.edits);
    } catch (error) {
      if (!(error instanceof CheckpointError)) throw error;
    }
  }
}

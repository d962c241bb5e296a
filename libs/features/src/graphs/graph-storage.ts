import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '@trails/database';
import { decodeSegment, type Segment } from '@trails/graph';
import PQueue from 'p-queue';
import { type CaseKey, found, Log } from '../core';
import { readVersion, type VersionContents } from '../documents';
import { BlobStore } from '../files';
import type { CaseStorage, VersionInputs } from './case-graphs';
import { CheckpointStore } from './checkpoint-store';

/** Hashing what one fetch brings holds up other work, so it is kept short. */
const FRAGMENTS_PER_FETCH = 20_000;

/** Fetches what graphs are built from, and writes their checkpoints in the background, one at a time. */
@Injectable()
export class GraphStorage implements OnModuleDestroy {
  private readonly storing = new PQueue({ concurrency: 1 });
  private isClosed = false;

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly checkpoints: CheckpointStore,
    private readonly log: Log,
  ) {}

  async onModuleDestroy(): Promise<void> {
    this.isClosed = true;
    await this.storing.onIdle();
  }

  of({ workspaceId, caseId }: CaseKey, erasedCount: number): CaseStorage {
    const key = { workspaceId, caseId, erasedCount };
    let distrusted: string | undefined;
    return {
      load: (version, atHand) => this.load(key, version, atHand),
      loadCheckpoint: async () => {
        const seal = await this.checkpoints.findSeal(key);
        if (!seal) return undefined;
        const [state, inputs] = await Promise.all([
          this.checkpoints.read(workspaceId, seal),
          this.load(key, seal.version, new Map()),
        ]);
        if (!state) distrusted = seal.name;
        return state && { ...inputs, state };
      },
      offerCheckpoint: (checkpoint) => {
        const isCurrent = (): boolean => !this.isClosed && checkpoint.isCurrent();
        this.storing
          .add(async () =>
            isCurrent() ? this.checkpoints.keep(key, { ...checkpoint, isCurrent }, distrusted) : undefined,
          )
          .catch((error: unknown) => this.log.error("A graph's checkpoint was not stored", error));
      },
    };
  }

  private async load(key: CaseKey, version: number, atHand: Map<string, Segment>): Promise<VersionInputs> {
    const read = (): Promise<VersionContents> =>
      this.database.inWorkspace(key.workspaceId, (tx) => readVersion(tx, key.caseId, version));
    const { documents, edits } = await read();
    const segments = new Map<string, Segment>();
    for (const { segmentId } of documents)
      if (atHand.has(segmentId)) segments.set(segmentId, atHand.get(segmentId)!);
    for (const ids of inBatches(documents.filter(({ segmentId }) => !segments.has(segmentId)))) {
      const stored = await this.blobs.fetch(key, 'segment', ids);
      // If an erasure came between, this says so.
      if (stored.size < ids.length) await read();
      for (const id of ids) segments.set(id, decodeSegment(found(stored.get(id), 'stored segment')));
    }
    return { segments, edits };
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

import { createHash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { CheckpointError, CheckpointReader } from '@trails/graph';
import { verifySignature } from '@trails/ledger';
import { type CaseKey, Refusal } from '../core';
import { countErased } from '../documents';
import { engineBuild } from '../engine-build';
import {
  BlobStore,
  chunksOf,
  copyBlobs,
  countChunks,
  deleteChunks,
  deleteOtherBlobs,
  firstBlobId,
  insertChunks,
  streamBlobs,
} from '../files';
import { SigningKeys } from '../signing';

/** A smaller graph is built faster than its checkpoint is fetched. */
const SMALLEST_STORED = 2000;
/** A checkpoint is replaced once the case differs from it by this share of its fragments. */
const MAX_LAG = 0.1;

/** What the server signs of a checkpoint. Its chunks are the blob `name`. */
export interface Seal {
  caseId: string;
  version: number;
  build: string;
  fragmentCount: number;
  name: string;
  digest: string;
}

export interface GraphCheckpoint {
  version: number;
  fragmentCount: number;
  bytes(): Iterable<Uint8Array>;
  /** False once the builder has moved on, which spoils the bytes. */
  isCurrent(): boolean;
}

class Superseded extends Error {}

const messageOf = (sealText: string): string => `graph-checkpoint\n${sealText}`;

export async function removeCheckpoints(tx: Transaction, caseId: string, except = ''): Promise<void> {
  await deleteOtherBlobs(tx, caseId, ['checkpoint', 'seal'], except);
}

/**
 * Keeps a recent state of each large case's graph builder, so that a new process loads it and indexes only the
 * documents that came later. It is signed: one that was edited in storage would make honest runs look forged.
 */
@Injectable()
export class CheckpointStore {
  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeys,
    private readonly blobs: BlobStore,
  ) {}

  async findSeal(key: CaseKey): Promise<Seal | undefined> {
    const { workspaceId, caseId } = key;
    const name = await this.database.inWorkspace(workspaceId, (tx) => firstBlobId(tx, caseId, 'seal'));
    const bytes = name === undefined ? undefined : (await this.blobs.fetch(key, 'seal', [name])).get(name);
    const [keyId, value = '', text = ''] = new TextDecoder().decode(bytes).split(' ');
    if (!verifySignature(messageOf(text), { keyId, value }, this.keys.publicKeys())) return undefined;
    const seal = JSON.parse(text) as Seal;
    return seal.caseId === caseId && seal.build === engineBuild() ? seal : undefined;
  }

  /** Undefined where the chunks are not those that were signed. */
  async read(workspaceId: string, seal: Seal): Promise<CheckpointReader | undefined> {
    const [reader, digest] = [new CheckpointReader(), createHash('sha256')];
    const blob = { kind: 'checkpoint' as const, ids: [seal.name] };
    try {
      await streamBlobs(this.database, { workspaceId, caseId: seal.caseId }, blob, (_name, _size, pieces) => {
        for (const piece of pieces) {
          digest.update(piece);
          reader.push(piece);
        }
      });
    } catch (error) {
      if (error instanceof CheckpointError || error instanceof RangeError) return undefined;
      throw error;
    }
    return digest.digest('hex') === seal.digest ? reader : undefined;
  }

  /** Stores the checkpoint if it is due. `distrusted` names a stored one that could not be read. */
  async keep(
    key: CaseKey & { erasedCount: number },
    checkpoint: GraphCheckpoint,
    distrusted?: string,
  ): Promise<void> {
    const { caseId, erasedCount } = key;
    const { version, fragmentCount } = checkpoint;
    if (fragmentCount < SMALLEST_STORED) return;
    const stored = await this.findSeal(key);
    if (stored && stored.name !== distrusted && !isOutdated(stored, checkpoint)) return;
    const name = randomUUID();
    // An erasure takes the lock too, and removes every chunk, so no chunk of erased text can follow it.
    const unlessErased = (work: (tx: Transaction) => Promise<void>): Promise<void> =>
      this.database.inCase(key, async (tx) => {
        if ((await countErased(tx, caseId)) !== erasedCount) throw new Superseded();
        await work(tx);
      });
    try {
      const { digest, chunkCount } = await writeChunks(checkpoint, (position, bytes) =>
        unlessErased((tx) => insertChunks(tx, caseId, 'checkpoint', [{ documentId: name, position, bytes }])),
      );
      await unlessErased(async (tx) => {
        // Another process has sealed its own meanwhile, and removed the start of this one.
        if ((await countChunks(tx, caseId, 'checkpoint', name)) !== chunkCount) throw new Superseded();
        await removeCheckpoints(tx, caseId, name);
        await this.sign(tx, { caseId, version, build: engineBuild(), fragmentCount, name, digest });
      });
    } catch (error) {
      // A refusal means that the case is deleted, as a drill's copy soon is.
      if (!(error instanceof Superseded || error instanceof Refusal)) throw error;
      await this.database.inWorkspace(key.workspaceId, (tx) =>
        deleteChunks(tx, caseId, ['checkpoint'], [name]),
      );
    }
  }

  /** For a new case that has the other's documents and versions. */
  async copy(tx: Transaction, seal: Seal, copyId: string): Promise<void> {
    await copyBlobs(tx, seal.caseId, copyId, 'checkpoint', seal.name);
    await this.sign(tx, { ...seal, caseId: copyId });
  }

  private async sign(tx: Transaction, seal: Seal): Promise<void> {
    const text = JSON.stringify(seal);
    const { keyId, value } = this.keys.sign(messageOf(text));
    await this.blobs.put(tx, seal.caseId, 'seal', [[seal.name, Buffer.from(`${keyId} ${value} ${text}`)]]);
  }
}

async function writeChunks(
  checkpoint: GraphCheckpoint,
  write: (position: number, bytes: Uint8Array) => Promise<void>,
): Promise<{ digest: string; chunkCount: number }> {
  const digest = createHash('sha256');
  let chunkCount = 0;
  if (!checkpoint.isCurrent()) throw new Superseded();
  for (const part of checkpoint.bytes()) {
    for (const { bytes } of chunksOf([['', part]])) {
      digest.update(bytes);
      await write(chunkCount++, bytes);
      if (!checkpoint.isCurrent()) throw new Superseded();
    }
  }
  return { digest: digest.digest('hex'), chunkCount };
}

function isOutdated(stored: Seal, { version, fragmentCount }: GraphCheckpoint): boolean {
  return (
    version > stored.version &&
    Math.abs(fragmentCount - stored.fragmentCount) > MAX_LAG * stored.fragmentCount
  );
}

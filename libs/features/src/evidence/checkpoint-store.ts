import { createHash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, inline, type SqlTenant } from '@trails/database';
import { CheckpointError, CheckpointReader } from '@trails/graph';
import { verifySignature } from '@trails/ledger';
import { engineBuild } from '../ledger/engine-build';
import type { CaseKey } from '../platform/scope';
import { SigningKeys } from '../platform/signing-keys';
import { chunksOf } from './blob-store';
import { EvidenceHooks } from './evidence-hooks';
import { countErased } from './graph-versions';

/** A smaller graph is built faster than its checkpoint is fetched. */
const SMALLEST_STORED = 2000;
/** A checkpoint is replaced once the case differs from it by this share of its fragments. */
const MAX_LAG = 0.1;
const LOCK_TRIES = 20;
const LOCK_RETRY_MS = 100;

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

/** A deletion of the case holds the lock while it waits for our chunks, so waiting for it would be a deadlock. */
async function lockCaseOrYield({ sql }: SqlTenant, caseId: string): Promise<void> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    const locked = await sql`SELECT id FROM cases WHERE id = ${caseId}::uuid FOR NO KEY UPDATE SKIP LOCKED`;
    if (locked.length > 0) return;
    await sleep(LOCK_RETRY_MS);
  }
  throw new Superseded();
}

async function removeCheckpoints({ sql }: SqlTenant, caseId: string, except = ''): Promise<void> {
  await sql`
    DELETE FROM blob_chunks
    WHERE case_id = ${caseId}::uuid AND kind IN ('checkpoint', 'seal') AND document_id <> ${except}`;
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
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure((tenant, { caseId }) => removeCheckpoints(tenant, caseId));
  }

  async findSeal({ sql }: SqlTenant, caseId: string): Promise<Seal | undefined> {
    const rows = await sql<{ bytes: Uint8Array }>`
      SELECT bytes FROM blob_chunks WHERE case_id = ${caseId}::uuid AND kind = 'seal'`;
    const [keyId, value = '', text = ''] = new TextDecoder().decode(rows.at(0)?.bytes).split(' ');
    if (!verifySignature(messageOf(text), { keyId, value }, this.keys.publicKeys())) return undefined;
    const seal = JSON.parse(text) as Seal;
    return seal.caseId === caseId && seal.build === engineBuild() ? seal : undefined;
  }

  /** Undefined where the chunks are not those that were signed. */
  async read(workspaceId: string, seal: Seal): Promise<CheckpointReader | undefined> {
    const [reader, digest] = [new CheckpointReader(), createHash('sha256')];
    const query = inline`
      SELECT bytes FROM blob_chunks
      WHERE case_id = ${seal.caseId} AND kind = 'checkpoint' AND document_id = ${seal.name} ORDER BY position`;
    try {
      await this.database.eachRowInWorkspace(workspaceId, query, ([bytes]) => {
        digest.update(bytes);
        reader.push(bytes);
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
    const { workspaceId, caseId, erasedCount } = key;
    const { version, fragmentCount } = checkpoint;
    if (fragmentCount < SMALLEST_STORED) return;
    const store = async (tenant: SqlTenant): Promise<void> => {
      // No row comes back while another process writes one, or once the case is deleted, as a drill's copy soon is.
      const turn = await tenant.sql`
        SELECT id FROM cases
        WHERE id = ${caseId}::uuid AND pg_try_advisory_xact_lock(hashtextextended(${`checkpoint ${caseId}`}, 0))`;
      if (turn.length === 0) return;
      const stored = await this.findSeal(tenant, caseId);
      if (stored && stored.name !== distrusted && !isOutdated(stored, checkpoint)) return;
      const name = randomUUID();
      const digest = await this.write(tenant, caseId, name, checkpoint);
      // An erasure takes this lock too, so no checkpoint of erased text can follow it.
      await lockCaseOrYield(tenant, caseId);
      if ((await countErased(tenant, caseId)) !== erasedCount) throw new Superseded();
      await removeCheckpoints(tenant, caseId, name);
      await this.sign(tenant, { caseId, version, build: engineBuild(), fragmentCount, name, digest });
    };
    await this.database.sqlInWorkspace(workspaceId, store).catch((error: unknown) => {
      if (!(error instanceof Superseded)) throw error;
    });
  }

  /** For a new case that has the other's documents and versions. Needs the other's lock. */
  async copy(tenant: SqlTenant, caseId: string, copyId: string): Promise<void> {
    const seal = await this.findSeal(tenant, caseId);
    if (!seal) return;
    await tenant.sql`
      INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
      SELECT ${copyId}::uuid, kind, document_id, position, bytes FROM blob_chunks
      WHERE case_id = ${caseId}::uuid AND kind = 'checkpoint' AND document_id = ${seal.name}`;
    await this.sign(tenant, { ...seal, caseId: copyId });
  }

  private async sign({ sql }: SqlTenant, seal: Seal): Promise<void> {
    const text = JSON.stringify(seal);
    const { keyId, value } = this.keys.sign(messageOf(text));
    await sql`
      INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
      VALUES (${seal.caseId}::uuid, 'seal', ${seal.name}, 0, ${Buffer.from(`${keyId} ${value} ${text}`)})`;
  }

  /** Returns the digest of what it wrote. */
  private async write(
    { sql }: SqlTenant,
    caseId: string,
    name: string,
    checkpoint: GraphCheckpoint,
  ): Promise<string> {
    const digest = createHash('sha256');
    let chunkCount = 0;
    if (!checkpoint.isCurrent()) throw new Superseded();
    for (const part of checkpoint.bytes()) {
      for (const { bytes } of chunksOf([[name, part]])) {
        digest.update(bytes);
        await sql`
          INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
          VALUES (${caseId}::uuid, 'checkpoint', ${name}, ${chunkCount++}, ${bytes})`;
        if (!checkpoint.isCurrent()) throw new Superseded();
      }
    }
    return digest.digest('hex');
  }
}

function isOutdated(stored: Seal, { version, fragmentCount }: GraphCheckpoint): boolean {
  return (
    version > stored.version &&
    Math.abs(fragmentCount - stored.fragmentCount) > MAX_LAG * stored.fragmentCount
  );
}

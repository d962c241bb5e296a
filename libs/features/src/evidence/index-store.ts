import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Tenant } from '@trails/database';
import { type CaseGraph, encodeGraphIndex } from '@trails/graph';
import { verifySignature } from '@trails/ledger';
import { engineBuild } from '../ledger/engine-build';
import { lockCase } from '../platform/case-feed';
import type { CaseKey } from '../platform/scope';
import { SigningKeys } from '../platform/signing-keys';
import { BlobStore } from './blob-store';
import { EvidenceHooks } from './evidence-hooks';

/** A smaller graph is built faster than its index is fetched. */
const SMALLEST_STORED = 2000;

const nameOf = (version: number): string => `${version}-${engineBuild()}`;
const messageOf = (caseId: string, version: number, index: Uint8Array): string =>
  `graph-index\n${caseId}\n${nameOf(version)}\n${hash('sha256', index)}`;

async function removeIndex({ db }: Tenant, caseId: string): Promise<void> {
  await db.blobChunk.deleteMany({ where: { caseId, kind: { in: ['index', 'index-signature'] } } });
}

/**
 * Keeps the derived index of each case's latest graph, so that other processes load it and do not
 * build it. It is signed: one that was edited in storage would make honest runs look forged.
 */
@Injectable()
export class IndexStore {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly keys: SigningKeys,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure((tenant, { caseId }) => removeIndex(tenant, caseId));
  }

  async find(tenant: Tenant, caseId: string, version: number): Promise<Uint8Array | undefined> {
    const name = nameOf(version);
    const signed = (await this.blobs.get(tenant, caseId, 'index-signature', [name])).get(name);
    const index = signed && (await this.blobs.get(tenant, caseId, 'index', [name])).get(name);
    if (!index) return undefined;
    const [keyId, value = ''] = Buffer.from(signed).toString().split(' ');
    return verifySignature(messageOf(caseId, version, index), { keyId, value }, this.keys.publicKeys())
      ? index
      : undefined;
  }

  async keep({ workspaceId, caseId }: CaseKey, version: number, graph: CaseGraph): Promise<void> {
    if (graph.fragmentCount < SMALLEST_STORED) return;
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      if (!(await tenant.db.case.count({ where: { id: caseId, graphVersion: version } }))) return;
      const index = encodeGraphIndex(graph);
      const { keyId, value } = this.keys.sign(messageOf(caseId, version, index));
      // An erasure makes a new version under this lock, so no index of erased text can follow it.
      if ((await lockCase(tenant, caseId)).graphVersion !== version) return;
      await removeIndex(tenant, caseId);
      await this.blobs.put(tenant, caseId, 'index', [[nameOf(version), index]]);
      await this.blobs.put(tenant, caseId, 'index-signature', [
        [nameOf(version), Buffer.from(`${keyId} ${value}`)],
      ]);
    });
  }
}

import { Injectable } from '@nestjs/common';
import type { Rows, Tenant } from '@trails/database';
import type { Reading } from '@trails/documents';
import { buildSegment, encodeSegment, segmentFragments } from '@trails/graph';
import { BlobStore } from './blob-store';
import { replaceFragments } from './fragment-rows';
import { nextGraphVersion, segmentIdOf } from './graph-versions';

/**
 * Bytes that came as `.txt` and come again as `.csv` are read again, so that the order of uploads leaves no mark
 * on the graph. The earlier segment stays, for the versions and runs that had it.
 */
@Injectable()
export class Rereading {
  constructor(private readonly blobs: BlobStore) {}

  async save(tenant: Tenant, { caseId, id, rereadIn }: Rows.Document, reading: Reading): Promise<void> {
    // A mailbox has no text of its own.
    const segment = reading.segment ?? buildSegment({ id, passages: [] });
    const bytes = encodeSegment(segment);
    const [earlier] = (
      await this.blobs.get(tenant, caseId, 'segment', [segmentIdOf(id, rereadIn.at(-1))])
    ).values();
    if (Buffer.compare(bytes, earlier) === 0) return;
    const version = await nextGraphVersion(tenant, caseId);
    await tenant.db.document.updateMany({ where: { caseId, id }, data: { rereadIn: { push: version } } });
    await this.blobs.put(tenant, caseId, 'segment', [[segmentIdOf(id, version), bytes]]);
    await replaceFragments(tenant, { caseId, documentId: id, version }, segmentFragments(segment));
  }
}

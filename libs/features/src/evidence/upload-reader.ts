import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Fragment } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { readDocument, UnreadableError } from '@trails/documents';
import { buildSegment, encodeSegment, segmentFragments } from '@trails/graph';
import { checkAccess } from '../access/standing';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { found } from '../platform/refusal';
import { BlobStore } from './blob-store';
import { storeFragments } from './fragment-rows';

const DOCUMENTS_PER_COMMIT = 100;

interface Failure {
  failureCode: string;
  failureReason: string;
}
type Reading = { id: string } & ({ segment: Uint8Array; fragments: Fragment[] } | Failure);

async function read({ id, names }: Rows.Document, bytes: Uint8Array): Promise<Reading> {
  try {
    const segment = buildSegment(await readDocument({ name: names[names.length - 1], bytes }));
    return { id, segment: encodeSegment(segment), fragments: segmentFragments(segment) };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return { id, failureCode: error.code, failureReason: error.message };
  }
}

/** Turns the pending documents of one upload into segments, a batch to a commit. */
@Injectable()
export class UploadReader implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly feed: CaseFeed,
  ) {}

  async handle({ workspaceId, caseId, subjectId: uploadId }: CaseJob): Promise<void> {
    for (;;) {
      const { pending, originals } = await this.database.inWorkspace(workspaceId, async (tenant) => {
        const where = { caseId, uploadId, status: 'pending' };
        const pending = await tenant.db.document.findMany({ where, take: DOCUMENTS_PER_COMMIT });
        return {
          pending,
          originals: await this.blobs.get(
            tenant,
            caseId,
            'original',
            pending.map((row) => row.id),
          ),
        };
      });
      if (pending.length === 0) return;
      const readings: Reading[] = [];
      for (const document of pending) {
        readings.push(await read(document, found(originals.get(document.id), 'stored original')));
        await setImmediate();
      }
      const scope = { caseId, userId: pending[0].uploaderId };
      await this.database.inWorkspace(workspaceId, (tenant) =>
        this.commit(tenant, scope, uploadId, readings),
      );
    }
  }

  async giveUp({ workspaceId, caseId, subjectId: uploadId }: CaseJob): Promise<void> {
    const failure = {
      failureCode: 'crashed',
      failureReason: 'Reading this upload failed repeatedly. Send the file again.',
    };
    await this.database.inWorkspace(workspaceId, (tenant) =>
      this.failUpload(tenant, caseId, uploadId, failure),
    );
  }

  private async failUpload(
    tenant: Tenant,
    caseId: string,
    uploadId: string,
    failure: Failure,
  ): Promise<void> {
    await this.feed.append(tenant, { caseId }, 'documents.read', uploadId);
    await tenant.db.document.updateMany({
      where: { caseId, uploadId, status: 'pending' },
      data: { status: 'failed', ...failure },
    });
  }

  private async commit(
    tenant: Tenant,
    scope: { caseId: string; userId: string },
    uploadId: string,
    readings: Reading[],
  ): Promise<void> {
    const { caseId } = scope;
    const addedIn = (await lockCase(tenant, caseId)).graphVersion + 1;
    if (await checkAccess(tenant, 'case:write', scope)) {
      const failureReason = 'Its uploader lost write access before it was read.';
      return this.failUpload(tenant, caseId, uploadId, { failureCode: 'refused', failureReason });
    }
    const rows = readings.map((reading) =>
      'segment' in reading
        ? { id: reading.id, status: 'ready', addedIn, fragmentCount: reading.fragments.length }
        : { ...reading, status: 'failed', fragmentCount: 0 },
    );
    // Only what is still pending changes, so a second delivery of the job stores nothing twice.
    const changed = await tenant.db.$queryRaw<{ id: string }[]>`
      UPDATE documents d
      SET status = r.status, added_in = r."addedIn", fragment_count = r."fragmentCount",
          failure_code = r."failureCode", failure_reason = r."failureReason"
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r
        (id text, status text, "addedIn" integer, "fragmentCount" integer, "failureCode" text, "failureReason" text)
      WHERE d.case_id = ${caseId}::uuid AND d.id = r.id AND d.status = 'pending'
      RETURNING d.id`;
    const changedIds = new Set(changed.map((row) => row.id));
    const added = readings.filter((reading) => 'segment' in reading).filter(({ id }) => changedIds.has(id));
    await this.blobs.put(
      tenant,
      caseId,
      'segment',
      added.map(({ id, segment }) => [id, segment]),
    );
    await storeFragments(
      tenant,
      caseId,
      added.map(({ fragments }) => fragments),
    );
    if (added.length > 0)
      await tenant.db.case.update({ where: { id: caseId }, data: { graphVersion: addedIn } });
    await this.feed.append(tenant, scope, 'documents.read', uploadId);
  }
}

import { Injectable } from '@nestjs/common';
import type { Rows, Tenant } from '@trails/database';
import { READER_VERSION, type Reading } from '@trails/documents';
import { documentId, encodeSegment, fragmentCountOf, segmentFragments } from '@trails/graph';
import { readStorageBytes } from '../access/storage-quota';
import { BlobStore } from './blob-store';
import { encodeBoxes } from './box-blob';
import { addWarning, withWarning } from './document-rows';
import { storeFragments } from './fragment-rows';
import { absentDocuments, nextGraphVersion } from './graph-versions';
import { Intake } from './intake';
import { Rereading } from './rereading/rereading';

export interface Failure {
  code: string;
  message: string;
}

export interface Outcome {
  document: Rows.Document;
  reading: Reading | Failure;
}

interface Settled {
  document: Rows.Document;
  reading: Reading;
}

/**
 * A reading that awaits OCR is kept only as a document's first: a later one would take away, for a while, what
 * OCR had found before.
 */
function isWorthKeeping(document: Rows.Document, { awaitsOcr, segment, children }: Reading): boolean {
  return !awaitsOcr || (document.details === null && (segment !== undefined || children.length > 0));
}

function rowOf({ document, reading }: Outcome): object {
  const row = {
    id: document.id,
    names: document.names.length,
    status: 'ready',
    ocr: document.ocr && 'done',
    reader: READER_VERSION,
    fragments: document.fragmentCount,
    pages: document.pageCount,
    details: document.details,
  };
  if ('code' in reading) {
    if (document.details === null)
      return { ...row, status: 'failed', code: reading.code, reason: reading.message };
    const lead = document.ocr ? 'Its pictures were not read' : 'Not read again';
    const details = withWarning(document.details, `${lead}: ${reading.message} The earlier reading is kept.`);
    return { ...row, details, reader: 0 };
  }
  const { segment, origin, warnings, pageCount: pages, awaitsOcr } = reading;
  const read = { fragments: segment ? fragmentCountOf(segment) : 0, pages, details: { ...origin, warnings } };
  return {
    ...row,
    ...(isWorthKeeping(document, reading) && read),
    ...(awaitsOcr && { status: 'pending', ocr: 'awaited' }),
  };
}

/** The files inside an archive count against the workspace's quota like any others. */
async function withinQuota(tenant: Tenant, outcomes: Outcome[]): Promise<Outcome[]> {
  const sizes = outcomes.map(({ reading }) =>
    'code' in reading ? 0 : reading.children.reduce((sum, { bytes }) => sum + bytes.length, 0),
  );
  if (sizes.every((size) => size === 0)) return outcomes;
  const { storageMegabytes } = await tenant.db.workspace.findUniqueOrThrow({
    where: { id: tenant.workspaceId },
  });
  let room = storageMegabytes * 1e6 - (await readStorageBytes(tenant));
  return outcomes.map((outcome, index) => {
    if (sizes[index] > Math.max(0, room)) {
      const message = `The files inside it would take the workspace past its storage quota of ${storageMegabytes} MB.`;
      return { ...outcome, reading: { code: 'too-large', message } };
    }
    room -= sizes[index];
    return outcome;
  });
}

/** It gives no names, since an erased file's may be part of what was erased. */
async function warnOfAbsentChildren(tenant: Tenant, caseId: string, settled: Settled[]): Promise<void> {
  const absent = await absentDocuments(tenant, caseId);
  if (absent.size === 0) return;
  for (const { document, reading } of settled) {
    const states = reading.children.map(({ bytes }) => absent.get(documentId(bytes)));
    for (const state of ['erased', 'withdrawn']) {
      const count = states.filter((each) => each === state).length;
      if (count > 0)
        await addWarning(
          tenant,
          document,
          `Files inside it that were ${state} from this case, and stay so: ${count}.`,
        );
    }
  }
}

/** Stores what the readers made of pending documents. Its cost follows those documents, never the case. */
@Injectable()
export class ReadingStore {
  constructor(
    private readonly blobs: BlobStore,
    private readonly intake: Intake,
    private readonly rereading: Rereading,
  ) {}

  /** The caller holds the case's lock. The outcomes belong to one upload. */
  async save(tenant: Tenant, caseId: string, outcomes: Outcome[]): Promise<void> {
    const settled = await this.settle(tenant, caseId, await withinQuota(tenant, outcomes));
    const firsts: Reading[] = [];
    for (const { document, reading } of settled) {
      if (document.addedIn === null) firsts.push(reading);
      else await this.rereading.save(tenant, document, reading);
    }
    await this.saveFirstReadings(tenant, caseId, firsts);
    const children = settled.flatMap(({ reading: { id, children } }) =>
      children.map((child) => ({ ...child, parentId: id })),
    );
    const { uploadId, uploaderId, createdAt } = outcomes[0].document;
    await this.intake.store(tenant, caseId, { uploadId, uploaderId, createdAt }, children);
    if (children.length > 0) await warnOfAbsentChildren(tenant, caseId, settled);
  }

  private async saveFirstReadings(tenant: Tenant, caseId: string, readings: Reading[]): Promise<void> {
    const segments = readings.flatMap(({ segment }) => segment ?? []);
    if (segments.length > 0) {
      await tenant.db.document.updateMany({
        where: { caseId, id: { in: segments.map(({ documentId }) => documentId) } },
        data: { addedIn: await nextGraphVersion(tenant, caseId) },
      });
    }
    await this.blobs.put(
      tenant,
      caseId,
      'segment',
      segments.map((segment) => [segment.documentId, encodeSegment(segment)]),
    );
    const boxes = readings.flatMap(({ id, boxes }): [string, Uint8Array][] =>
      boxes ? [[id, encodeBoxes(boxes)]] : [],
    );
    await this.blobs.put(tenant, caseId, 'boxes', boxes);
    await storeFragments(tenant, caseId, segments.map(segmentFragments));
  }

  /**
   * Only what is still pending changes, so a second delivery of the job stores nothing twice. A document that
   * gained a name while it was being read stays pending, since the name may be of another format.
   */
  private async settle({ db }: Tenant, caseId: string, outcomes: Outcome[]): Promise<Settled[]> {
    const changed = await db.$queryRaw<{ id: string }[]>`
      UPDATE documents d
      SET status = r.status, fragment_count = r.fragments, failure_code = r.code, failure_reason = r.reason,
          details = r.details, page_count = r.pages, pages_read = NULL, reader_version = r.reader, ocr = r.ocr
      FROM json_to_recordset(${JSON.stringify(outcomes.map(rowOf))}::json) AS r
        (id text, names integer, status text, fragments integer, code text, reason text, details json, pages integer,
          reader integer, ocr text)
      WHERE d.case_id = ${caseId}::uuid AND d.id = r.id AND d.status = 'pending' AND cardinality(d.names) = r.names
        AND (d.ocr IS NULL OR r.ocr = 'done')
      RETURNING d.id`;
    const changedIds = new Set(changed.map((row) => row.id));
    return outcomes.flatMap(({ document, reading }) =>
      'code' in reading || !changedIds.has(reading.id) || !isWorthKeeping(document, reading)
        ? []
        : { document, reading },
    );
  }
}

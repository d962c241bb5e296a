import { Injectable } from '@nestjs/common';
import type { Rows, Transaction } from '@trails/database';
import { READER_VERSION, type Reading } from '@trails/documents';
import { documentId, encodeSegment, fragmentCountOf, segmentFragments } from '@trails/graph';
import { getWorkspace, nextGraphVersion } from '../directory';
import {
  absentDocuments,
  addWarning,
  encodeBoxes,
  readStorageBytes,
  settleDocuments,
  type Settlement,
  storeFragments,
  updateDocuments,
  withWarning,
} from '../documents';
import { BlobStore } from '../files';
import { Intake } from './intake';
import { Rereading } from './rereading/rereading';
import { Statistics } from './statistics';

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

function rowOf({ document, reading }: Outcome): Settlement {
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
async function withinQuota(tx: Transaction, outcomes: Outcome[]): Promise<Outcome[]> {
  const sizes = outcomes.map(({ reading }) =>
    'code' in reading ? 0 : reading.children.reduce((sum, { bytes }) => sum + bytes.length, 0),
  );
  if (sizes.every((size) => size === 0)) return outcomes;
  const { storageMegabytes } = await getWorkspace(tx);
  let room = storageMegabytes * 1e6 - (await readStorageBytes(tx));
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
async function warnOfAbsentChildren(tx: Transaction, caseId: string, settled: Settled[]): Promise<void> {
  const absent = await absentDocuments(tx, caseId);
  if (absent.size === 0) return;
  for (const { document, reading } of settled) {
    const states = reading.children.map(({ bytes }) => absent.get(documentId(bytes)));
    for (const state of ['erased', 'withdrawn']) {
      const count = states.filter((each) => each === state).length;
      if (count > 0)
        await addWarning(
          tx,
          document,
          `Files inside it that were ${state} from this case, and stay so: ${count}.`,
        );
    }
  }
}

/** Stores what the readers made of pending documents. Its cost follows those documents, never the case. */
@Injectable()
export class ReadingKeeper {
  constructor(
    private readonly blobs: BlobStore,
    private readonly intake: Intake,
    private readonly rereading: Rereading,
    private readonly statistics: Statistics,
  ) {}

  /** The outcomes belong to one upload. */
  async save(tx: Transaction, caseId: string, outcomes: Outcome[]): Promise<void> {
    const settled = await this.settle(tx, caseId, await withinQuota(tx, outcomes));
    const firsts: Reading[] = [];
    for (const { document, reading } of settled) {
      if (document.addedIn === null) firsts.push(reading);
      else await this.rereading.save(tx, document, reading);
    }
    await this.saveFirstReadings(tx, caseId, firsts);
    const children = settled.flatMap(({ reading: { id, children } }) =>
      children.map((child) => ({ ...child, parentId: id })),
    );
    const { uploadId, uploaderId, createdAt } = outcomes[0].document;
    await this.intake.store(tx, caseId, { uploadId, uploaderId, createdAt }, children);
    if (children.length > 0) await warnOfAbsentChildren(tx, caseId, settled);
  }

  private async saveFirstReadings(tx: Transaction, caseId: string, readings: Reading[]): Promise<void> {
    const segments = readings.flatMap(({ segment }) => segment ?? []);
    if (segments.length > 0) {
      const addedIn = await nextGraphVersion(tx, caseId);
      await updateDocuments(
        tx,
        caseId,
        segments.map(({ documentId }) => documentId),
        { addedIn },
      );
    }
    await this.blobs.put(
      tx,
      caseId,
      'segment',
      segments.map((segment) => [segment.documentId, encodeSegment(segment)]),
    );
    const boxes = readings.flatMap(({ id, boxes }): [string, Uint8Array][] =>
      boxes ? [[id, encodeBoxes(boxes)]] : [],
    );
    await this.blobs.put(tx, caseId, 'boxes', boxes);
    await storeFragments(tx, caseId, segments.map(segmentFragments));
    await this.statistics.count(
      tx,
      caseId,
      segments.reduce((sum, segment) => sum + fragmentCountOf(segment), 0),
    );
  }

  private async settle(tx: Transaction, caseId: string, outcomes: Outcome[]): Promise<Settled[]> {
    const changedIds = await settleDocuments(tx, caseId, outcomes.map(rowOf));
    return outcomes.flatMap(({ document, reading }) =>
      'code' in reading || !changedIds.has(reading.id) || !isWorthKeeping(document, reading)
        ? []
        : { document, reading },
    );
  }
}

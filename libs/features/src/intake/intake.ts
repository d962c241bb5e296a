import { Injectable } from '@nestjs/common';
import type { Provenance } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { namesToReadBy, type SourceFile } from '@trails/documents';
import { documentId } from '@trails/graph';
import {
  dropOriginals,
  findDocuments,
  insertDocuments,
  PENDING_AGAIN,
  updateDocuments,
  type Upload,
} from '../documents';
import { BlobStore } from '../files';
import { Statistics } from './statistics';

export interface UploadedFile extends SourceFile {
  /** The archive or message that it came in. */
  parentId?: string;
  provenance?: Provenance;
}

const ROWS_PER_STATEMENT = 1000;

type Arrival = Pick<Rows.Document, 'names' | 'parentIds' | 'direct'>;

function arrivalOf(files: UploadedFile[], earlier?: Arrival): Arrival {
  const parentIds = files.flatMap(({ parentId }) => parentId ?? []);
  return {
    names: [...new Set([...(earlier?.names ?? []), ...files.map(({ name }) => name)])],
    parentIds: [...new Set([...(earlier?.parentIds ?? []), ...parentIds])],
    direct: Boolean(earlier?.direct) || parentIds.length < files.length,
  };
}

/** Stores files as pending documents. The same bytes under several names are one document. */
@Injectable()
export class Intake {
  constructor(
    private readonly blobs: BlobStore,
    private readonly statistics: Statistics,
  ) {}

  /** Returns the documents' ids. */
  async store(tx: Transaction, caseId: string, upload: Upload, files: UploadedFile[]): Promise<string[]> {
    const byId = new Map<string, UploadedFile[]>();
    for (const file of files) {
      const id = documentId(file.bytes);
      if (!byId.get(id)?.push(file)) byId.set(id, [file]);
    }
    const groups = [...byId];
    for (let start = 0; start < groups.length; start += ROWS_PER_STATEMENT) {
      await this.storeBatch(tx, caseId, upload, new Map(groups.slice(start, start + ROWS_PER_STATEMENT)));
    }
    return [...byId.keys()];
  }

  private async storeBatch(
    tx: Transaction,
    caseId: string,
    upload: Upload,
    fresh: Map<string, UploadedFile[]>,
  ): Promise<void> {
    for (const known of await findDocuments(tx, caseId, [...fresh.keys()])) {
      await this.arriveAgain(tx, known, upload, fresh.get(known.id) ?? []);
      fresh.delete(known.id);
    }
    const rows = [...fresh].map(([id, files]) => {
      const [{ bytes, nesting, provenance }] = files;
      return { id, size: bytes.length, provenance, depth: 0, ...nesting, ...arrivalOf(files) };
    });
    await insertDocuments(tx, caseId, upload, rows);
    await this.statistics.count(tx, caseId, rows.length);
    await this.blobs.put(
      tx,
      caseId,
      'original',
      Array.from(fresh, ([id, [{ bytes }]]) => [id, bytes]),
    );
  }

  private async arriveAgain(
    tx: Transaction,
    known: Rows.Document,
    upload: Upload,
    files: UploadedFile[],
  ): Promise<void> {
    const { caseId, id } = known;
    const arrival = arrivalOf(files, known);
    if (known.status === 'erased') return dropOriginals(tx, caseId, arrival.parentIds);
    // Sending a failed file again, perhaps under its proper name, is a way to retry it.
    const retry = known.status === 'failed' && files.some(({ parentId }) => !parentId);
    const unchanged = arrival.direct === known.direct && arrival.names.length === known.names.length;
    if (!retry && unchanged && arrival.parentIds.length === known.parentIds.length) return;
    const formatCount = (names: string[]): number => namesToReadBy(files[0].bytes, names).length;
    const rereads =
      ['ready', 'failed'].includes(known.status) && formatCount(arrival.names) > formatCount(known.names);
    const again = retry
      ? { ...PENDING_AGAIN, ...upload, depth: 0, allowanceBytes: null }
      : rereads && { ...PENDING_AGAIN, ...upload };
    await updateDocuments(tx, caseId, [id], { ...arrival, ...again });
  }
}

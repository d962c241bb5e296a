import type { CaseDocument, Provenance } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { type Origin, READER_VERSION } from '@trails/documents';
import type { CaseScope } from '../core';
import { readCorrector } from './corrections';
import { findDocument, REREADABLE, updateDocuments } from './document.store';

export type DocumentScope = CaseScope & { documentId: string };
export type DocumentDetails = Origin & { warnings?: string[] };

function isOutdated({ status, hasOriginal, readerVersion }: Rows.Document): boolean {
  return REREADABLE.status.in.includes(status) && hasOriginal && readerVersion < READER_VERSION;
}

export function withWarning(details: unknown, warning: string): DocumentDetails {
  const known = details as DocumentDetails | null;
  return { ...known, warnings: [...new Set([...(known?.warnings ?? []), warning])] };
}

export async function addWarning(
  tx: Transaction,
  { caseId, id }: Rows.Document,
  warning: string,
): Promise<void> {
  const { details } = await findDocument(tx, { caseId, documentId: id });
  await updateDocuments(tx, caseId, [id], { details: { ...withWarning(details, warning) } });
}

export async function describeDocuments(
  tx: Transaction,
  caseId: string,
  rows: Rows.Document[],
): Promise<CaseDocument[]> {
  const correct = await readCorrector(tx, caseId);
  return rows.map((row) => {
    const { id, names, sizeBytes, failureCode, failureReason, fragmentCount, pageCount, pagesRead } = row;
    const details = (row.details ?? {}) as DocumentDetails & { reliability?: number };
    const { date = null, source = null, reliability = null } = correct(id, details);
    return {
      id,
      names,
      sizeBytes,
      status: row.status as CaseDocument['status'],
      failureCode,
      failureReason,
      warnings: details.warnings ?? [],
      outdated: isOutdated(row),
      fragmentCount,
      pageCount,
      pagesRead,
      awaitsOcr: row.status === 'pending' && row.ocr === 'awaited',
      title: details.title ?? null,
      date,
      source,
      reliability,
      parentIds: row.parentIds,
      hasOriginal: row.hasOriginal,
      provenance: row.provenance as Provenance | null,
      createdAt: row.createdAt.toISOString(),
    };
  });
}

export async function describeDocument(tx: Transaction, scope: DocumentScope): Promise<CaseDocument> {
  return (await describeDocuments(tx, scope.caseId, [await findDocument(tx, scope)]))[0];
}

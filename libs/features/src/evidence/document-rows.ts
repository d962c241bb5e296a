import type { CaseDocument, Provenance } from '@trails/contracts';
import type { Rows, Tenant } from '@trails/database';
import { type Origin, READER_VERSION } from '@trails/documents';
import { found } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { readCorrector } from './corrections';

export type DocumentScope = CaseScope & { documentId: string };
export type DocumentDetails = Origin & { warnings?: string[] };

export const REREADABLE = { status: { in: ['ready', 'failed'] }, hasOriginal: true };
export const OUTDATED = { ...REREADABLE, readerVersion: { lt: READER_VERSION } };

function isOutdated({ status, hasOriginal, readerVersion }: Rows.Document): boolean {
  return REREADABLE.status.in.includes(status) && hasOriginal && readerVersion < READER_VERSION;
}

export function withWarning(details: unknown, warning: string): DocumentDetails {
  const known = details as DocumentDetails | null;
  return { ...known, warnings: [...new Set([...(known?.warnings ?? []), warning])] };
}

export async function addWarning(
  { db }: Tenant,
  { caseId, id }: Rows.Document,
  warning: string,
): Promise<void> {
  const { details } = await db.document.findFirstOrThrow({
    where: { caseId, id },
    select: { details: true },
  });
  await db.document.updateMany({
    where: { caseId, id },
    data: { details: { ...withWarning(details, warning) } },
  });
}

export async function findDocument(
  { db }: Tenant,
  { caseId, documentId }: DocumentScope,
): Promise<Rows.Document> {
  return found(await db.document.findFirst({ where: { caseId, id: documentId } }), 'document');
}

export async function describeDocuments(
  tenant: Tenant,
  caseId: string,
  rows: Rows.Document[],
): Promise<CaseDocument[]> {
  const correct = await readCorrector(tenant, caseId);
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

export async function describeDocument(tenant: Tenant, scope: DocumentScope): Promise<CaseDocument> {
  return (await describeDocuments(tenant, scope.caseId, [await findDocument(tenant, scope)]))[0];
}

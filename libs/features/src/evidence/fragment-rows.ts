import { type CitedFragment, ERASED_TEXT, type Fragment } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import { readCorrector } from './corrections';

const ROWS_PER_STATEMENT = 5000;

/** Stores the fragments of whole documents, each document's in reading order. */
export async function storeFragments({ db }: Tenant, caseId: string, documents: Fragment[][]): Promise<void> {
  const rows = documents.flatMap((fragments) =>
    fragments.map((fragment, position) => ({ fragment, position })),
  );
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const batch = rows.slice(start, start + ROWS_PER_STATEMENT);
    await db.$executeRaw`
      INSERT INTO fragments (case_id, id, document_id, position, content)
      SELECT ${caseId}::uuid, id, document_id, position, content::json FROM unnest(
        ${batch.map((row) => row.fragment.id)}::text[],
        ${batch.map((row) => row.fragment.documentId)}::text[],
        ${batch.map((row) => row.position)}::integer[],
        ${batch.map((row) => JSON.stringify(row.fragment))}::text[]
      ) AS batch (id, document_id, position, content)`;
  }
}

/**
 * The fragments with their documents' names and today's corrections, in the order asked for. An erased
 * fragment is cited as such; unknown ids are left out.
 */
export async function citeFragments(tenant: Tenant, caseId: string, ids: string[]): Promise<CitedFragment[]> {
  const rows = await tenant.db.$queryRaw<
    { id: string; documentId: string; content: Fragment | null; documentName: string; status: string }[]
  >`
    SELECT wanted.id, d.id AS "documentId", f.content, d.names[1] AS "documentName", d.status
    FROM unnest(${[...new Set(ids)]}::text[]) WITH ORDINALITY AS wanted (id, place)
    JOIN documents d ON d.case_id = ${caseId}::uuid AND d.id = split_part(wanted.id, '-', 1)
    LEFT JOIN fragments f ON f.case_id = d.case_id AND f.id = wanted.id
    WHERE f.id IS NOT NULL OR d.status = 'erased'
    ORDER BY wanted.place`;
  const correct = await readCorrector(tenant, caseId);
  return rows.map(({ id, documentId, content, documentName, status }) =>
    content
      ? { ...correct(documentId, content), documentName, ...(status === 'withdrawn' && { withdrawn: true }) }
      : { id, documentId, text: ERASED_TEXT, locator: {}, documentName, erased: true },
  );
}

import type { CitedFragment, Fragment } from '@trails/contracts';
import type { Tenant } from '@trails/database';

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

/** The fragments with their documents' names, in the order asked for. Unknown ids are left out. */
export async function citeFragments({ db }: Tenant, caseId: string, ids: string[]): Promise<CitedFragment[]> {
  const rows = await db.$queryRaw<{ content: Fragment; documentName: string }[]>`
    SELECT f.content, d.names[1] AS "documentName"
    FROM unnest(${[...new Set(ids)]}::text[]) WITH ORDINALITY AS wanted (id, place)
    JOIN fragments f ON f.case_id = ${caseId}::uuid AND f.id = wanted.id
    JOIN documents d ON d.case_id = f.case_id AND d.id = f.document_id
    ORDER BY wanted.place`;
  return rows.map(({ content, documentName }) => ({ ...content, documentName }));
}

import { type CitedFragment, ERASED_TEXT, type Fragment } from '@trails/contracts';
import type { SqlTenant, Tenant } from '@trails/database';
import { readCorrector } from './corrections';

const ROWS_PER_STATEMENT = 5000;

/** Positions below 0 are in no list. Each earlier reading of a document lies this far below the next. */
const POSITIONS_PER_READING = 2 ** 24;

export interface FragmentRow {
  id: string;
  position: number;
  fragment: Fragment;
  currentId?: string | null;
}

export const isSuperseded = ({ position }: { position: number }): boolean => position < 0;

/** What an id's fragment was like before a reading that kept the id. */
export const isCopy = ({ id }: FragmentRow): boolean => id.includes('@');

const rowsOf = (fragments: Fragment[]): FragmentRow[] =>
  fragments.map((fragment, position) => ({ id: fragment.id, position, fragment }));

/** Stores the fragments of whole documents, each document's in reading order. */
export async function storeFragments(
  tenant: SqlTenant,
  caseId: string,
  documents: Fragment[][],
): Promise<void> {
  await insertRows(tenant, caseId, documents.flatMap(rowsOf));
}

/** Those of all its readings, the earliest first. */
export function readFragmentRows(
  { sql }: SqlTenant,
  caseId: string,
  documentId: string,
): Promise<FragmentRow[]> {
  return sql<FragmentRow>`
    SELECT id, position, content AS fragment, current_id AS "currentId" FROM fragments
    WHERE case_id = ${caseId}::uuid AND document_id = ${documentId} ORDER BY position`;
}

/**
 * Stores a document's new reading, which `version` is the first to have. The earlier fragments stay for the runs
 * that cite them, and one whose id the new reading keeps is copied to `id@version`.
 */
export async function replaceFragments(
  tenant: SqlTenant,
  { caseId, documentId, version }: { caseId: string; documentId: string; version: number },
  {
    earlier,
    fragments,
    moves,
  }: { earlier: FragmentRow[]; fragments: Fragment[]; moves: Map<string, string> },
): Promise<void> {
  await tenant.sql`DELETE FROM fragments WHERE case_id = ${caseId}::uuid AND document_id = ${documentId}`;
  const taken = new Set(fragments.map(({ id }) => id));
  const kept = earlier.map(({ id, position, fragment }) => ({
    id: taken.has(id) ? `${id}@${version}` : id,
    position: position - POSITIONS_PER_READING,
    fragment,
    currentId: moves.get(id),
  }));
  await insertRows(tenant, caseId, [...kept, ...rowsOf(fragments)]);
}

async function insertRows({ sql }: SqlTenant, caseId: string, rows: FragmentRow[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const batch = rows.slice(start, start + ROWS_PER_STATEMENT);
    // A line for each row. Arrays would be escaped element by element, and no value holds a line break.
    const column = (valueOf: (row: FragmentRow) => string | number): string => batch.map(valueOf).join('\n');
    await sql`
      INSERT INTO fragments (case_id, id, document_id, position, content, current_id)
      SELECT ${caseId}::uuid, id, document_id, position::integer, content::json, nullif(current_id, '') FROM unnest(
        string_to_array(${column((row) => row.id)}, chr(10)),
        string_to_array(${column((row) => row.fragment.documentId)}, chr(10)),
        string_to_array(${column((row) => row.position)}, chr(10)),
        string_to_array(${column((row) => JSON.stringify(row.fragment))}, chr(10)),
        string_to_array(${column((row) => row.currentId ?? '')}, chr(10))
      ) AS batch (id, document_id, position, content, current_id)`;
  }
}

interface CitedRow {
  id: string;
  documentId: string;
  content: Fragment | null;
  documentName: string;
  status: string;
  position: number;
  currentId: string | null;
}

/**
 * The fragments with their documents' names and today's corrections, in the order asked for. An erased
 * fragment is cited as such; unknown ids are left out. A run gives its `graphVersion`, to get the text that it read.
 */
export async function citeFragments(
  tenant: Tenant,
  caseId: string,
  ids: string[],
  graphVersion: number | null = null,
): Promise<CitedFragment[]> {
  // OFFSET 0 forces a lookup for each id. Given a join, Postgres may compare every id with all of a new case.
  const rows = await tenant.db.$queryRaw<CitedRow[]>`
    SELECT wanted.id, d.id AS "documentId", d.names[1] AS "documentName", d.status, f.position,
      f.current_id AS "currentId", coalesce((
      SELECT old.content FROM unnest(d.reread_in) AS at CROSS JOIN LATERAL (
        SELECT content FROM fragments WHERE case_id = d.case_id AND id = wanted.id || '@' || at OFFSET 0
      ) old
      WHERE at > ${graphVersion}::integer ORDER BY at LIMIT 1), f.content) AS content
    FROM unnest(${[...new Set(ids)]}::text[]) WITH ORDINALITY AS wanted (id, place)
    CROSS JOIN LATERAL (
      SELECT * FROM documents WHERE case_id = ${caseId}::uuid AND id = split_part(wanted.id, '-', 1) OFFSET 0
    ) d
    LEFT JOIN LATERAL (SELECT * FROM fragments WHERE case_id = d.case_id AND id = wanted.id OFFSET 0) f ON true
    WHERE f.id IS NOT NULL OR d.status = 'erased'
    ORDER BY wanted.place`;
  const correct = await readCorrector(tenant, caseId);
  return rows.map(({ id, documentId, content, documentName, status, position, currentId }) =>
    content
      ? {
          ...correct(documentId, content),
          documentName,
          ...(status === 'withdrawn' && { withdrawn: true }),
          ...(isSuperseded({ position }) && { superseded: true }),
          ...(currentId && { currentId }),
        }
      : { id, documentId, text: ERASED_TEXT, locator: {}, documentName, erased: true },
  );
}

import type { Fragment } from '@trails/contracts';
import { column, Prisma, type Rows, type Transaction } from '@trails/database';

const ROWS_PER_PAGE = 2000;
const LAST_POSITION = 2 ** 31 - 1;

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
  tx: Transaction,
  caseId: string,
  documents: Fragment[][],
): Promise<void> {
  await insertRows(tx, caseId, documents.flatMap(rowsOf));
}

/** Those of all its readings, the earliest first. */
export function readFragmentRows(
  tx: Transaction,
  caseId: string,
  documentId: string,
): Promise<FragmentRow[]> {
  return listRows(tx, { where: { caseId, documentId } });
}

/** Those of one document from one position to another, in order. */
export function readFragmentsBetween(
  tx: Transaction,
  caseId: string,
  documentId: string,
  first: number,
  last: number,
): Promise<FragmentRow[]> {
  return listRows(tx, { where: { caseId, documentId, position: { gte: first, lte: last } } });
}

/** A page of all the case's, by id. */
export function readFragmentsAfter(tx: Transaction, caseId: string, afterId: string): Promise<FragmentRow[]> {
  return listRows(tx, {
    where: { caseId, id: { gt: afterId } },
    orderBy: { id: 'asc' },
    take: ROWS_PER_PAGE,
  });
}

async function listRows({ db }: Transaction, query: Prisma.FragmentFindManyArgs): Promise<FragmentRow[]> {
  const rows = await db.fragment.findMany({ orderBy: { position: 'asc' }, ...query });
  return rows.map(({ id, position, content, currentId }) => ({
    id,
    position,
    fragment: content as Fragment,
    currentId,
  }));
}

/** Every run and page asks for hundreds, which Prisma would spell out one by one. Unknown ids are left out. */
export async function findFragments(
  tx: Transaction,
  caseId: string,
  ids: string[],
): Promise<Map<string, FragmentRow>> {
  if (ids.length === 0) return new Map();
  const rows = await tx.rows({
    id: column.text,
    position: column.number,
    fragment: column.json<Fragment>(),
    currentId: column.textOrNull,
  })`
    SELECT id, position, content AS fragment, current_id AS "currentId" FROM fragments
    WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[])`;
  return new Map(rows.map((row) => [row.id, row]));
}

/** For each id that the case knows, the id that its text has today. */
export async function findCurrentIds(
  tx: Transaction,
  caseId: string,
  ids: string[],
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await tx.rows({ id: column.text, currentId: column.text })`
    SELECT id, coalesce(current_id, id) AS "currentId" FROM fragments
    WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[])`;
  return new Map(rows.map(({ id, currentId }) => [id, currentId]));
}

/** Yields what it deletes a page at a time, so that a large document holds up no other work. */
export async function* deleteFragments(
  tx: Transaction,
  caseId: string,
  documents: Pick<Rows.Document, 'id' | 'fragmentCount'>[],
): AsyncGenerator<Fragment[]> {
  const remove = async (ids: string[], first: number, end: number): Promise<Fragment[]> => {
    const rows = await tx.rows({ content: column.json<Fragment>() })`
      DELETE FROM fragments WHERE case_id = ${caseId}::uuid AND document_id = ANY (${ids}::text[])
        AND position >= ${first} AND position < ${end} RETURNING content`;
    return rows.map(({ content }) => content);
  };
  let [ids, count] = [[] as string[], 0];
  for (const { id, fragmentCount } of documents) {
    for (let first = ROWS_PER_PAGE; first < fragmentCount; first += ROWS_PER_PAGE)
      yield remove([id], first, first + ROWS_PER_PAGE);
    ids.push(id);
    if ((count += fragmentCount + 1) < ROWS_PER_PAGE && id !== documents.at(-1)?.id) continue;
    yield remove(ids, -LAST_POSITION - 1, LAST_POSITION);
    [ids, count] = [[], 0];
  }
}

/**
 * Stores a document's new reading, which `version` is the first to have. The earlier fragments stay for the runs
 * that cite them, and one whose id the new reading keeps is copied to `id@version`.
 */
export async function replaceFragments(
  tx: Transaction,
  { caseId, documentId, version }: { caseId: string; documentId: string; version: number },
  {
    earlier,
    fragments,
    moves,
  }: { earlier: FragmentRow[]; fragments: Fragment[]; moves: Map<string, string> },
): Promise<void> {
  await tx.db.fragment.deleteMany({ where: { caseId, documentId } });
  const taken = new Set(fragments.map(({ id }) => id));
  const kept = earlier.map(({ id, position, fragment }) => ({
    id: taken.has(id) ? `${id}@${version}` : id,
    position: position - POSITIONS_PER_READING,
    fragment,
    currentId: moves.get(id),
  }));
  await insertRows(tx, caseId, [...kept, ...rowsOf(fragments)]);
}

async function insertRows({ db }: Transaction, caseId: string, rows: FragmentRow[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_PAGE) {
    const batch = rows.slice(start, start + ROWS_PER_PAGE);
    // A line for each row. Arrays would be escaped element by element, and no value holds a line break.
    const lines = (valueOf: (row: FragmentRow) => string | number): string => batch.map(valueOf).join('\n');
    await db.$executeRaw`
      INSERT INTO fragments (case_id, id, document_id, position, content, current_id)
      SELECT ${caseId}::uuid, id, document_id, position::integer, content::json, nullif(current_id, '') FROM unnest(
        string_to_array(${lines((row) => row.id)}, chr(10)),
        string_to_array(${lines((row) => row.fragment.documentId)}, chr(10)),
        string_to_array(${lines((row) => row.position)}, chr(10)),
        string_to_array(${lines((row) => JSON.stringify(row.fragment))}, chr(10)),
        string_to_array(${lines((row) => row.currentId ?? '')}, chr(10))
      ) AS batch (id, document_id, position, content, current_id)`;
  }
}

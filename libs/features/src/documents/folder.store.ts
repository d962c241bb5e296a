import type { Folder, FolderQuery } from '@trails/contracts';
import { column, type Transaction } from '@trails/database';

/** Folders are not stored: they are what documents' names have before a slash. */
export async function readFolders(
  tx: Transaction,
  caseId: string,
  { path, limit }: FolderQuery,
  offset: number,
): Promise<Folder[]> {
  const prefix = path ? `${path}/` : '';
  const rows = await tx.rows({ name: column.text, count: column.number })`
    SELECT split_part(rest, '/', 1) AS name, count(DISTINCT id)::integer AS count
    FROM documents, unnest(names) AS whole, substr(whole, length(${prefix}::text) + 1) AS rest
    WHERE case_id = ${caseId}::uuid AND starts_with(whole, ${prefix}) AND strpos(rest, '/') > 1
    GROUP BY 1 ORDER BY 1 LIMIT ${limit + 1} OFFSET ${offset}`;
  return rows.map(({ name, count }) => ({ name, path: prefix + name, documentCount: count }));
}

import type { Readable } from 'node:stream';
import { Client, escapeIdentifier } from 'pg';
import { to as copyTo } from 'pg-copy-streams';

export interface TableShape {
  name: string;
  columns: string[];
  /** Its rows are in COPY's binary format. As text, bytes are written in hex, at twice their size. */
  isBinary?: boolean;
}

/** One moment of the whole database. */
export interface Snapshot {
  migrations: string[];
  tables: TableShape[];
  objectKeys: string[];
  /** The table's rows as COPY writes them, which every major version reads. */
  rows(table: TableShape): Readable;
}

export function copyStatement(
  { name, columns, isBinary }: TableShape,
  direction: 'TO STDOUT' | 'FROM STDIN',
): string {
  const target = `public.${escapeIdentifier(name)} (${columns.map(escapeIdentifier).join(', ')})`;
  return `COPY ${target} ${direction} (FORMAT ${isBinary ? 'binary' : 'text'})`;
}

export async function listTables(owner: Client): Promise<TableShape[]> {
  const { rows } = await owner.query<TableShape>(`
    SELECT c.relname AS name, array_agg(a.attname::text ORDER BY a.attnum) AS columns,
      c.relname = 'blob_chunks' AS "isBinary"
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r'
      AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    GROUP BY c.relname ORDER BY c.relname`);
  return rows;
}

export async function asOwner<Result>(
  ownerUrl: string,
  work: (owner: Client) => Promise<Result>,
): Promise<Result> {
  const owner = new Client({ connectionString: ownerUrl, connectionTimeoutMillis: 10_000 });
  // A lost connection also fails the query that is under way, which reports it.
  await owner.on('error', () => {}).connect();
  try {
    return await work(owner);
  } finally {
    await owner.end();
  }
}

/** Reads without blocking a running server. The queue is left out, because the outbox refills it. */
export async function withSnapshot<Result>(
  ownerUrl: string,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  return asOwner(ownerUrl, async (owner) => {
    await owner.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL datestyle TO iso`);
    const column = async (sql: string): Promise<string[]> =>
      (await owner.query<[string]>({ text: sql, rowMode: 'array' })).rows.flat();
    return work({
      migrations: await column('SELECT name FROM setup.migrations ORDER BY name'),
      tables: await listTables(owner),
      objectKeys: await column('SELECT object_key FROM stored_files'),
      rows: (table) => owner.query(copyTo(copyStatement(table, 'TO STDOUT'))),
    });
  });
}

import type { Client, Pool, PoolClient } from 'pg';
import type { Sql } from './tenant';

/** Each template in the source is one prepared statement. */
const statements = new WeakMap<TemplateStringsArray, { name: string; text: string }>();
let statementCount = 0;

function statementOf(strings: TemplateStringsArray): { name: string; text: string } {
  let statement = statements.get(strings);
  if (!statement) {
    const text = strings.reduce((before, part, index) => `${before}$${index}${part}`);
    statements.set(strings, (statement = { name: `t${statementCount++}`, text }));
  }
  return statement;
}

/**
 * Lends a connection on which statements that are made in one turn of the event loop, as under
 * `Promise.all`, leave in one write and cost one round trip.
 */
export async function withPipeline<Result>(
  pool: Pool,
  work: (sql: Sql, client: Client) => Promise<Result>,
): Promise<Result> {
  const client = (await pool.connect()) as PoolClient & Client;
  const { stream } = client.connection;
  let isLent = true;
  const sql: Sql = async <Row>(strings: TemplateStringsArray, ...values: unknown[]) => {
    // A branch that outlives a failed sibling must not reach whoever has the connection next.
    if (!isLent) throw new Error('A statement came after its transaction had ended.');
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return (await client.query({ ...statementOf(strings), values })).rows as Row[];
  };
  try {
    return await work(sql, client);
  } finally {
    isLent = false;
    client.release();
  }
}

/** `BEGIN` leaves with the work's first statements. */
export async function inTransaction<Result>(sql: Sql, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  let failure: unknown;
  let isOpen = true;
  const inside: Sql = async <Row>(strings: TemplateStringsArray, ...values: unknown[]) => {
    if (!isOpen) throw new Error('A statement came after its transaction had ended.');
    return sql<Row>(strings, ...values).catch((error: unknown) => {
      throw (failure ??= error);
    });
  };
  try {
    const [, result] = await Promise.all([inside`BEGIN`, work(inside)]);
    isOpen = false;
    await sql`COMMIT`;
    // After an error that the work has swallowed, Postgres takes COMMIT for ROLLBACK and says nothing.
    if (failure) throw failure as Error;
    return result;
  } catch (error) {
    if (isOpen) {
      isOpen = false;
      await sql`ROLLBACK`.catch(() => undefined);
    }
    throw error;
  }
}

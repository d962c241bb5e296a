import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { Client } from 'pg';
import { prepareDatabase } from '../../libs/database/src/prepare-database';

export interface EmptyDatabase {
  name: string;
  /** Connects as a superuser, whom row-level security does not bind. */
  ownerUrl: string;
  drop(): Promise<void>;
}

export interface TestDatabase extends EmptyDatabase {
  appDatabaseUrl: string;
  queueDatabaseUrl: string;
}

/** A migrated database of the caller's own, on the run's Postgres or on TEST_DATABASE_URL's. */
export async function createTestDatabase(): Promise<TestDatabase> {
  const database = await createEmptyDatabase();
  return { ...database, ...(await prepareDatabase(database.ownerUrl)) };
}

export async function createEmptyDatabase(): Promise<EmptyDatabase> {
  const serverUrl = process.env.TEST_DATABASE_URL || (await askForPostgres());
  const name = `test_${randomBytes(6).toString('hex')}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  return {
    name,
    ownerUrl: url.href,
    async drop() {
      await query(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
      await query(serverUrl, `DROP ROLE IF EXISTS ${name}_app, ${name}_queue, ${name}_owner`);
    },
  };
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function query(url: string, sql: string, values?: unknown[]): Promise<any[]> {
  const client = new Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

async function askForPostgres(): Promise<string> {
  const { ownerUrl, message } = (await json(connect(process.env.TEST_POSTGRES_SOCKET))) as any;
  if (!ownerUrl) throw new Error(message);
  return ownerUrl;
}

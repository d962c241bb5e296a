import type { Writable } from 'node:stream';
import { type Client, escapeIdentifier } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { prepareDatabase } from '../prepare-database';
import { asOwner, copyStatement, listTables, type Snapshot, type TableShape } from './dump';

/** Throws unless nobody has ever signed up, so that a restore can destroy nothing. */
export async function requireUnused(ownerUrl: string): Promise<void> {
  await asOwner(ownerUrl, async (owner) => {
    const tables = await listTables(owner);
    const isOurs = tables.some(({ name }) => name === 'setup_tokens');
    if (isOurs ? (await owner.query('SELECT FROM users LIMIT 1')).rowCount : tables.length) {
      throw new Error('This database is in use. Restore into a new data folder or an empty database.');
    }
  });
}

/** Statements that take down what would stop or repeat work during a bulk load, and that put it back. */
async function guards(owner: Client): Promise<{ lift: string; restore: string }> {
  const tables = (await listTables(owner)).map(({ name }) => `public.${escapeIdentifier(name)}`);
  const { rows: keys } = await owner.query<{ table: string; name: string; definition: string }>(`
    SELECT conrelid::regclass AS table, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace`);
  const lift = [
    ...keys.map(({ table, name }) => `ALTER TABLE ${table} DROP CONSTRAINT ${name}`),
    ...tables.map((table) => `ALTER TABLE ${table} NO FORCE ROW LEVEL SECURITY, DISABLE TRIGGER USER`),
    `TRUNCATE ${tables.join(', ')}`,
  ];
  const restore = [
    ...keys.map(({ table, name, definition }) => `ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`),
    ...tables.map((table) => `ALTER TABLE ${table} FORCE ROW LEVEL SECURITY, ENABLE TRIGGER USER`),
  ];
  return { lift: lift.join(';'), restore: restore.join(';') };
}

async function advanceSequences(owner: Client): Promise<void> {
  const { rows } = await owner.query<{ statement: string }>(`
    SELECT format('SELECT setval(%L, max(%I)) FROM public.%I', sequence, column_name, table_name) AS statement
    FROM information_schema.columns,
      pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) AS sequence
    WHERE table_schema = 'public' AND sequence IS NOT NULL`);
  for (const { statement } of rows) await owner.query(statement);
}

/** Builds the schema as the snapshot had it, and loads every table in one transaction. */
export async function loadSnapshot(
  ownerUrl: string,
  { migrations, tables }: Pick<Snapshot, 'migrations' | 'tables'>,
  write: (table: TableShape, rows: Writable) => Promise<void>,
): Promise<void> {
  await prepareDatabase(ownerUrl, undefined, migrations);
  await asOwner(ownerUrl, async (owner) => {
    const { lift, restore } = await guards(owner);
    await owner.query(`BEGIN; ${lift}`);
    for (const table of tables) await write(table, owner.query(copyFrom(copyStatement(table, 'FROM STDIN'))));
    await advanceSequences(owner);
    await owner.query(`${restore}; COMMIT`);
    await owner.query('ANALYZE');
  });
}

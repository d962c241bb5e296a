import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Client } from 'pg';

export function projectMigrationsDirectory(): string {
  const tree = resolve(__dirname, '../../../..');
  const isBuilt = basename(tree) === 'dist' && __filename.endsWith('.js');
  return join(tree, isBuilt ? '..' : '.', 'prisma/migrations');
}

/** Applies every migration that the database lacks, in order of name: all of them, or none. */
export async function applyMigrations(owner: Client, directory: string, only?: string[]): Promise<void> {
  const fileOf = (name: string): string => join(directory, name, 'migration.sql');
  const names = readdirSync(directory)
    .filter((name) => existsSync(fileOf(name)))
    .sort();
  await owner.query(
    'CREATE TABLE IF NOT EXISTS setup.migrations (name text PRIMARY KEY, applied_at timestamptz DEFAULT now())',
  );
  const { rows } = await owner.query<{ name: string }>('SELECT name FROM setup.migrations ORDER BY name');
  const applied = rows.map((row) => row.name);
  refuseUnknown([...applied, ...(only ?? [])].filter((name) => !names.includes(name)));
  if (only && applied.some((name) => !only.includes(name))) {
    throw new Error('This database has a later schema than the backup. Restore into an empty one.');
  }
  if ((only ?? names).every((name) => applied.includes(name))) return;

  // Loading it would take longer than all else here, at every start.
  const { Umzug } = await import('umzug');
  const runner = new Umzug({
    migrations: (only ?? names).map((name) => ({
      name,
      up: () => owner.query(readFileSync(fileOf(name), 'utf8')),
    })),
    storage: {
      executed: () => Promise.resolve(applied),
      logMigration: async ({ name }) => {
        await owner.query('INSERT INTO setup.migrations (name) VALUES ($1)', [name]);
      },
      unlogMigration: () => Promise.reject(new Error('Migrations only go forward.')),
    },
    logger: undefined,
  });
  // After a failure the caller ends the connection, which rolls this back.
  await owner.query('BEGIN; SET LOCAL search_path TO public');
  await runner.up();
  await owner.query('COMMIT');
}

function refuseUnknown(unknown: string[]): void {
  if (unknown.length === 0) return;
  throw new Error(
    `A newer release of Pheromone Trails has upgraded this database (unknown migration: ${unknown.join(', ')}). ` +
      'Run that release, or restore a backup from before the upgrade.',
  );
}

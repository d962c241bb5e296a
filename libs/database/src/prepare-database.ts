import { Client } from 'pg';
import { applyMigrations, projectMigrationsDirectory } from './prepare/migrations';
import { prepareQueueSchema } from './prepare/queue-schema';
import { prepareRoles } from './prepare/roles';

export interface DatabaseUrls {
  appDatabaseUrl: string;
  queueDatabaseUrl: string;
}

const connectTimeoutMs = 10_000;

/**
 * Brings a database up to this release, and returns the URLs of the two unprivileged roles that the
 * server then works under. Any number of servers may call it at once.
 */
export async function prepareDatabase(
  ownerUrl: string,
  migrationsDirectory: string = projectMigrationsDirectory(),
  /** For a restore: the migrations that the backup had, and no others. */
  only?: string[],
): Promise<DatabaseUrls> {
  const owner = new Client({ connectionString: ownerUrl, connectionTimeoutMillis: connectTimeoutMs });
  await owner.connect();
  try {
    // Held until the connection ends, so a crash releases it too.
    await owner.query(`SELECT pg_advisory_lock(hashtext('trails.prepare'))`);
    // Outside `public`, where no grant on "all tables" can reach it.
    await owner.query('CREATE SCHEMA IF NOT EXISTS setup');
    const { app, queue } = await prepareRoles(owner, ownerUrl);
    await applyMigrations(owner, migrationsDirectory, only);
    await prepareQueueSchema(owner, queue);
    return { appDatabaseUrl: app.url, queueDatabaseUrl: queue.url };
  } finally {
    await owner.end();
  }
}

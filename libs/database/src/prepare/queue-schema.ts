import { runMigrations } from 'bullmq';
import { Client, escapeIdentifier } from 'pg';
import type { Role } from './roles';

/** Holds BullMQ's tables. */
export const queueSchema = 'queue';

/**
 * BullMQ's migrator needs the right to create schemas even when its own exists. The queue's role holds
 * that right only while migrating: a schema named after the app's role would shadow the app's tables.
 */
export async function prepareQueueSchema(owner: Client, queue: Role): Promise<void> {
  const role = escapeIdentifier(queue.name);
  const database = escapeIdentifier(queue.database);
  await owner.query(`ALTER ROLE ${role} SET search_path TO ${queueSchema}`);
  // BullMQ adds jobs in bulk through temporary tables.
  await owner.query(`GRANT TEMPORARY, CREATE ON DATABASE ${database} TO ${role}`);
  try {
    await createQueueTables(queue.url);
  } finally {
    await owner.query(`REVOKE CREATE ON DATABASE ${database} FROM ${role}`);
  }
}

async function createQueueTables(queueUrl: string): Promise<void> {
  const client = new Client({ connectionString: queueUrl });
  await client.connect();
  try {
    await runMigrations(client, queueSchema);
  } finally {
    await client.end();
  }
}

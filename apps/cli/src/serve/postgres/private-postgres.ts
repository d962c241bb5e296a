import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, DatabaseError } from 'pg';
import { CliError } from '../../cli-error';
import { Cluster, type ClusterOptions, loopback, type Postmaster, superuser } from './cluster';

export interface PrivatePostgres {
  ownerUrl: string;
  /** Resolves with the reason if Postgres goes away before `stop`. */
  lost: Promise<CliError>;
  stop(): Promise<void>;
}

interface Session {
  client: Client;
  postmaster: Postmaster;
}

const database = 'trails';
const pollMs = 25;
const patienceMs = 120_000;
const mostLaunches = 5;
const cannotConnectNow = '57P03';

/**
 * Starts the data folder's own Postgres, or adopts the one that a killed server left running. One
 * connection holds an advisory lock meanwhile: it keeps a second server out, and cannot go stale.
 * With `mayShare`, a Postgres that a server holds is used and left running.
 */
export async function startPrivatePostgres(
  options: ClusterOptions & { mayShare?: boolean },
): Promise<PrivatePostgres> {
  const cluster = new Cluster(options);
  await cluster.createIfMissing();
  const { client, postmaster } = await connectOrLaunch(cluster);
  const lost = new Promise<CliError>((resolve) => {
    client.on('error', () => resolve(cluster.failure('Postgres stopped unexpectedly.')));
  });
  const ownerUrl = urlOf(cluster, postmaster, database);
  if (!(await takeLock(client))) {
    if (options.mayShare) return { ownerUrl, lost, stop: () => client.end() };
    await client.end();
    throw new CliError(
      `Another Pheromone Trails server is using ${options.dataDirectory}. ` +
        'Stop it, or set TRAILS_DATA_DIR to another folder.',
    );
  }
  const existing = await client.query('SELECT FROM pg_database WHERE datname = $1', [database]);
  if (existing.rowCount === 0) await client.query(`CREATE DATABASE ${database}`);
  return {
    ownerUrl,
    lost,
    stop: () => stop(cluster, { client, postmaster }),
  };
}

async function connectOrLaunch(cluster: Cluster): Promise<Session> {
  const deadline = Date.now() + patienceMs;
  let child: ChildProcess | undefined;
  let launches = 0;
  while (Date.now() < deadline) {
    const postmaster = cluster.postmaster();
    const outcome = postmaster ? await connect(cluster, postmaster) : 'absent';
    if (typeof outcome !== 'string') return outcome;
    const isLaunching = child?.exitCode === null && child.signalCode === null;
    if (outcome === 'absent' && !isLaunching) {
      // A launch can lose its port, or meet backends of a killed Postgres that have yet to exit.
      if (launches === mostLaunches) break;
      await sleep(launches++ * 200);
      child = await cluster.launch(postmaster?.pid);
      child.unref();
    }
    await sleep(pollMs);
  }
  throw cluster.failure('Postgres did not start.');
}

/** Only this cluster knows the password, so a session proves that the lock file is current. */
async function connect(cluster: Cluster, postmaster: Postmaster): Promise<Session | 'busy' | 'absent'> {
  const client = new Client({
    connectionString: urlOf(cluster, postmaster, 'postgres'),
    connectionTimeoutMillis: 10_000,
  });
  try {
    await client.connect();
    return { client, postmaster };
  } catch (error) {
    return error instanceof DatabaseError && error.code === cannotConnectNow ? 'busy' : 'absent';
  }
}

async function takeLock(client: Client): Promise<boolean> {
  const { rows } = await client.query<{ taken: boolean }>(
    `SELECT pg_try_advisory_lock(hashtext('trails.serve')) AS taken`,
  );
  return rows[0].taken;
}

async function stop(cluster: Cluster, { client, postmaster }: Session): Promise<void> {
  const isCurrent = (): boolean => cluster.postmaster()?.pid === postmaster.pid;
  try {
    // SIGINT is Postgres's fast shutdown: roll back, checkpoint, exit.
    if (isCurrent()) process.kill(postmaster.pid, 'SIGINT');
    const deadline = Date.now() + patienceMs;
    while (isCurrent() && process.kill(postmaster.pid, 0) && Date.now() < deadline) await sleep(pollMs);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  } finally {
    await client.end();
  }
}

function urlOf(cluster: Cluster, { port }: Postmaster, name: string): string {
  return `postgres://${superuser}:${cluster.password()}@${loopback}:${port}/${name}?sslmode=disable`;
}

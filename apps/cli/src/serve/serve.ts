import type { ServerConfig } from '@trails/contracts';
import type { RunningApi } from '../../../api/src/start-api';
import { CliError, reasonOf } from '../cli-error';
import { checkAddress, checkFileStore, checkRedis } from './checks';
import { moveOldDataDirectory, openDataDirectory } from './data-directory';
import { migrate, openPostgres } from './database';

import { readSettings } from './settings';
import { stopRequested } from './stop-signal';
import { WorkerProcess } from './worker-process';

export interface ServeOptions {
  role?: 'all' | 'api' | 'worker';
  /** Each of the rest overrides the environment variable of the same meaning. */
  host?: string;
  port?: string | number;
  dataDirectory?: string;
}

type Stop = () => Promise<void>;

/** Runs the whole product until it is told to stop, then ends the process. */
export async function serve(options: ServeOptions = {}): Promise<never> {
  const stops: Stop[] = [];
  let exitCode = 0;
  const report = (error: unknown): void => {
    console.error(error instanceof CliError ? error.message : error);
    exitCode = 1;
  };
  await run(options, stops).catch(report);
  for (const stop of stops.reverse()) await stop().catch(report);
  process.exit(exitCode);
}

async function run(options: ServeOptions, stops: Stop[]): Promise<void> {
  const { role = 'all', host, port } = options;
  const settings = readSettings(process.env, {
    HOST: host,
    PORT: port?.toString(),
    TRAILS_DATA_DIR: options.dataDirectory,
  });
  if (role !== 'all' && !settings.DATABASE_URL) {
    throw new CliError(`--role ${role} needs DATABASE_URL: a private Postgres serves one process only.`);
  }
  if (role !== 'worker') await checkAddress(settings);
  await checkRedis(settings);
  await checkFileStore(settings);
  await moveOldDataDirectory(settings);
  const dataDirectory = openDataDirectory(settings);
  const stopping = stopRequested();

  // An API by itself still has a worker, for its heavy requests.
  const worker = new WorkerProcess(role !== 'api');
  stops.push(() => worker.stop());
  // It loads while a new database is being made.
  const loading = role === 'worker' ? undefined : import('../../../api/src/start-api');
  const postgres = await openPostgres(settings, dataDirectory);
  // First in the list, so that it stops last.
  stops.unshift(() => postgres.stop());
  const config = { settings, dataDirectory, ...(await migrate(settings, postgres.ownerUrl)) };
  // It stops just before Postgres, when nothing else uses the database.
  if (!settings.DATABASE_URL) {
    const { startScrubbing } = await import('./postgres/scrub-schedule');
    stops.splice(1, 0, startScrubbing(postgres, settings.TRAILS_SWEEP_SECONDS * 1000));
  }

  const api = await (await loading)?.startApi(config, worker.port).catch((error: unknown) => {
    throw new CliError(`The API could not start: ${reasonOf(error)}`);
  });
  if (api) stops.push(() => api.close());
  const running = worker
    .start(api ? withNextMetricsPort(config) : config)
    .then(() => announce(api, dataDirectory));
  const failure = await Promise.race([stopping, running.then(() => postgres.lost)]);
  if (failure) throw failure;
  console.error('Stopping...');
}

function withNextMetricsPort(config: ServerConfig): ServerConfig {
  const { METRICS_PORT } = config.settings;
  return { ...config, settings: { ...config.settings, METRICS_PORT: METRICS_PORT && METRICS_PORT + 1 } };
}

function announce(api: RunningApi | undefined, dataDirectory: string): void {
  if (!api) return console.log('The worker is taking jobs.');
  const { url, setupUrl } = api;
  const setup = setupUrl ? `\nCreate the first account with this one-time link:\n  ${setupUrl}` : '';
  console.log(`Pheromone Trails is running at ${url}${setup}`);
  console.error(`Its data is in ${dataDirectory}. Press Ctrl-C to stop.`);
}

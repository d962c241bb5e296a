import type { Settings } from '@trails/contracts';
import { checkAddress, checkRedis, openDataDirectory } from './checks';
import { migrate, openPostgres } from './database';
import { readSettings } from './settings';
import { reasonOf, StartError } from './start-error';
import { stopRequested } from './stop-signal';
import { WorkerProcess } from './worker-process';

/** Each overrides the environment variable of the same meaning. */
export interface ServeOptions {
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
    console.error(error instanceof StartError ? error.message : error);
    exitCode = 1;
  };
  await run(options, stops).catch(report);
  for (const stop of stops.reverse()) await stop().catch(report);
  process.exit(exitCode);
}

async function run(options: ServeOptions, stops: Stop[]): Promise<void> {
  const settings = settingsWith(options);
  await checkAddress(settings);
  await checkRedis(settings);
  const dataDirectory = openDataDirectory(settings);
  const stopping = stopRequested();

  const worker = new WorkerProcess();
  stops.push(() => worker.stop());
  const postgres = await openPostgres(settings, dataDirectory);
  // First in the list, so that it stops last.
  stops.unshift(() => postgres.stop());
  const config = { settings, dataDirectory, ...(await migrate(settings, postgres.ownerUrl)) };

  const { startApi } = await import('../../../api/src/start-api');
  const api = await startApi(config).catch((error: unknown) => {
    throw new StartError(`The API could not start: ${reasonOf(error)}`);
  });
  stops.push(() => api.close());
  const running = worker.start(config).then(() => announce(api, dataDirectory));
  const failure = await Promise.race([stopping, running.then(() => postgres.lost)]);
  if (failure) throw failure;
  console.error('Stopping...');
}

function settingsWith({ host, port, dataDirectory }: ServeOptions): Settings {
  const { env } = process;
  return readSettings({
    ...env,
    HOST: host ?? env.HOST,
    PORT: port?.toString() ?? env.PORT,
    TRAILS_DATA_DIR: dataDirectory ?? env.TRAILS_DATA_DIR,
  });
}

function announce({ url, setupUrl }: { url: string; setupUrl: string | null }, dataDirectory: string): void {
  const setup = setupUrl ? `\nCreate the first account with this one-time link:\n  ${setupUrl}` : '';
  console.log(`Pheromone Trails is running at ${url}${setup}`);
  console.error(`Its data is in ${dataDirectory}. Press Ctrl-C to stop.`);
}

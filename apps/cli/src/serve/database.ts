import type { ServerConfig, Settings } from '@trails/contracts';
import { type PrivatePostgres, startPrivatePostgres } from './postgres/private-postgres';
import { reasonOf, StartError } from './start-error';

/** The Postgres that DATABASE_URL names, or else the data folder's own. */
export async function openPostgres(
  settings: Settings,
  dataDirectory: string,
  { mayShare = false } = {},
): Promise<PrivatePostgres> {
  if (settings.DATABASE_URL) {
    // Connections to an outside server come back by themselves, and stopping it is not ours to do.
    return { ownerUrl: settings.DATABASE_URL, lost: new Promise(() => {}), stop: () => Promise.resolve() };
  }
  try {
    return await startPrivatePostgres({ dataDirectory, binaries: settings.TRAILS_POSTGRES_BIN, mayShare });
  } catch (error) {
    if (error instanceof StartError) throw error;
    throw new StartError(`The database in ${dataDirectory} cannot be opened: ${reasonOf(error)}`);
  }
}

export async function migrate(
  settings: Settings,
  ownerUrl: string,
): Promise<Pick<ServerConfig, 'appDatabaseUrl' | 'queueDatabaseUrl'>> {
  const { prepareDatabase } = await import('@trails/database');
  try {
    return await prepareDatabase(ownerUrl);
  } catch (error) {
    const subject = settings.DATABASE_URL ? 'The database that DATABASE_URL names' : 'The database';
    throw new StartError(`${subject} cannot be used: ${reasonOf(error)}`);
  }
}

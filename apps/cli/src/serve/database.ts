import type { ServerConfig, Settings } from '@trails/contracts';
import { CliError, reasonOf } from '../cli-error';
import type { ClusterOptions } from './postgres/cluster';
import { type PrivatePostgres, startPrivatePostgres } from './postgres/private-postgres';

/** The driver takes `require` and `verify-ca` for `verify-full`. Hosted services hand out URLs that mean them as psql does. */
function withLibpqModes(databaseUrl: string): string {
  const url = new URL(databaseUrl);
  const [mode, namesAuthority] = [url.searchParams.get('sslmode'), url.searchParams.has('sslrootcert')];
  if (mode !== 'require' && !(mode === 'verify-ca' && namesAuthority)) return databaseUrl;
  if (!namesAuthority) {
    console.error(
      "With sslmode=require, the database's certificate is not checked. sslmode=verify-full checks it.",
    );
  }
  url.searchParams.set('uselibpqcompat', 'true');
  return url.href;
}

/** The Postgres that DATABASE_URL names, or else the data folder's own. */
export async function openPostgres(
  settings: Settings,
  dataDirectory: string,
  options: Pick<ClusterOptions, 'disposable' | 'bulkLoad'> & { mayShare?: boolean } = {},
): Promise<PrivatePostgres> {
  if (settings.DATABASE_URL) {
    // Connections to an outside server come back by themselves, and stopping it is not ours to do.
    return {
      ownerUrl: withLibpqModes(settings.DATABASE_URL),
      lost: new Promise(() => {}),
      stop: () => Promise.resolve(),
    };
  }
  try {
    return await startPrivatePostgres({
      dataDirectory,
      binaries: settings.TRAILS_POSTGRES_BIN,
      detached: true,
      ...options,
    });
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw new CliError(`The database in ${dataDirectory} cannot be opened: ${reasonOf(error)}`);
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
    throw new CliError(`${subject} cannot be used: ${reasonOf(error)}`);
  }
}

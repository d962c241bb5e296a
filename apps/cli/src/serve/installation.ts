import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { INestApplicationContext, Type } from '@nestjs/common';
import type { ServerConfig, Settings } from '@trails/contracts';
import { Database } from '@trails/database';
import { CliError, reasonOf } from '../cli-error';
import { dataDirectoryOf, openDataDirectory } from './data-directory';
import { migrate, openPostgres } from './database';
import { readSettings } from './settings';

/** A server's settings, data folder and database, whether or not it is running. */
export interface Installation {
  settings: Settings;
  dataDirectory: string;
  ownerUrl: string;
}

interface Options {
  dataDir?: string;
  /** For a restore. Makes the data folder and its database where there is none. */
  create?: boolean;
}

/** For operators' commands. Starts the private Postgres for as long as the work takes, unless a server has it. */
export async function withInstallation(
  { dataDir, create }: Options,
  work: (installation: Installation) => Promise<void>,
): Promise<void> {
  try {
    const settings = readSettings(process.env, { TRAILS_DATA_DIR: dataDir });
    if (!create && !settings.DATABASE_URL && !existsSync(join(dataDirectoryOf(settings), 'postgres'))) {
      throw new Error(`${dataDirectoryOf(settings)} holds no server's data. Set --data-dir or DATABASE_URL.`);
    }
    const dataDirectory = openDataDirectory(settings);
    const postgres = await openPostgres(settings, dataDirectory, { mayShare: true, bulkLoad: create });
    await work({ settings, dataDirectory, ownerUrl: postgres.ownerUrl }).finally(() => postgres.stop());
  } catch (error) {
    throw error instanceof CliError ? error : new CliError(reasonOf(error));
  }
}

async function configOf({ ownerUrl, ...installation }: Installation): Promise<ServerConfig> {
  return { ...installation, ...(await migrate(installation.settings, ownerUrl)) };
}

/** Migrates, and gives the work the database as the server sees it. */
export async function withDatabase<Result>(
  installation: Installation,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = new Database((await configOf(installation)).appDatabaseUrl);
  return work(database).finally(() => database.close());
}

/** Migrates, and gives the work the core's services and those of `features`. All of them would take long to load. */
export async function withServices<Result>(
  installation: Installation,
  features: Type[],
  work: (services: INestApplicationContext) => Promise<Result>,
): Promise<Result> {
  const [config, { NestFactory }, { CoreModule }] = await Promise.all([
    configOf(installation),
    import('@nestjs/core'),
    import('@trails/features/core'),
  ]);
  const root = { ...CoreModule.register(config), imports: features };
  const services = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  return work(services).finally(() => services.close());
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { INestApplicationContext } from '@nestjs/common';
import type { Settings } from '@trails/contracts';
import { CliError } from '../cli-error';
import { dataDirectoryOf, openDataDirectory } from './checks';
import { migrate, openPostgres } from './database';
import { readSettings } from './settings';
import { reasonOf } from './start-error';

/** A server's settings, data folder and database, whether or not it is running. */
export interface Installation {
  settings: Settings;
  dataDirectory: string;
  ownerUrl: string;
}

interface Options {
  dataDir?: string;
  /** Makes the data folder and its database where there is none. */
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
    const postgres = await openPostgres(settings, dataDirectory, { mayShare: true });
    await work({ settings, dataDirectory, ownerUrl: postgres.ownerUrl }).finally(() => postgres.stop());
  } catch (error) {
    throw error instanceof CliError ? error : new CliError(reasonOf(error), 1);
  }
}

/** Migrates, and gives the work the server's services, with no API and no worker. */
export async function withServices<Result>(
  { ownerUrl, ...installation }: Installation,
  work: (services: INestApplicationContext) => Promise<Result>,
): Promise<Result> {
  const config = { ...installation, ...(await migrate(installation.settings, ownerUrl)) };
  const [{ NestFactory }, { FeaturesModule }] = await Promise.all([
    import('@nestjs/core'),
    import('@trails/features/features.module'),
  ]);
  const services = await NestFactory.createApplicationContext(FeaturesModule.register(config), {
    logger: false,
    abortOnError: false,
  });
  return work(services).finally(() => services.close());
}

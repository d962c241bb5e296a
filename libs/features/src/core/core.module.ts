import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { ServerConfig } from '@trails/contracts';
import { Database } from '@trails/database';
import { Config } from './config';
import { Health } from './health';
import { Log } from './log';
import { Metrics } from './metrics';
import { notFound } from './refusal';

/** What every feature stands on: configuration, the database, the log, health and metrics. */
@Module({})
export class CoreModule implements OnApplicationShutdown {
  constructor(private readonly database: Database) {}

  static register(config: ServerConfig): DynamicModule {
    const openDatabase = (log: Log): Database =>
      new Database(config.appDatabaseUrl, {
        reportError: (error) => log.error('A database step failed', error),
        missingCase: () => notFound('case'),
      });
    const providers = [
      { provide: Config, useValue: config },
      { provide: Database, inject: [Log], useFactory: openDatabase },
      Health,
      Log,
      Metrics,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.database.close();
  }
}

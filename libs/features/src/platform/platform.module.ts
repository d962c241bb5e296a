import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { ServerConfig } from '@trails/contracts';
import { Database } from '@trails/database';
import { AuditLog } from './audit-log';
import { CaseFeed } from './case-feed';
import { Config } from './config';
import { Log } from './log';
import { Metrics } from './metrics';
import { Outbox } from './outbox';
import { Queues } from './queues';
import { Realtime } from './realtime';
import { SigningKeys } from './signing-keys';

/** What every feature stands on: configuration, the database, queues, sockets and the log. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly realtime: Realtime,
  ) {}

  static register(config: ServerConfig): DynamicModule {
    const providers = [
      { provide: Config, useValue: config },
      {
        provide: Database,
        inject: [Log],
        useFactory: (log: Log): Database =>
          new Database(config.appDatabaseUrl, (error) => log.error('A database step failed', error)),
      },
      Log,
      Metrics,
      Queues,
      Outbox,
      Realtime,
      CaseFeed,
      SigningKeys,
      AuditLog,
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.queues.close();
    await this.realtime.close();
    await this.database.close();
  }
}

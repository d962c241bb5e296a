import type { ServerConfig, Settings } from '@trails/contracts';

/** The injection token for the server's configuration. */
export abstract class Config implements ServerConfig {
  abstract readonly settings: Settings;
  abstract readonly dataDirectory: string;
  abstract readonly appDatabaseUrl: string;
  abstract readonly queueDatabaseUrl: string;
}

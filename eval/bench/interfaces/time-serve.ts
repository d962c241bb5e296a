import { createClient, routes } from '@trails/contracts';
import { Program, TRAILS } from '../../server/programs';
import { newAccount, secretOf } from './time-accounts';
import type { TimedCase } from './timed-case';

/** A server with a data folder of its own shares nothing with the topology's. */
export function ownServer(dataDirectory: string): NodeJS.ProcessEnv {
  const unset = { DATABASE_URL: '', REDIS_URL: '', S3_URL: '', TRAILS_KEY_FILE: '', METRICS_PORT: '' };
  return { ...unset, HOST: '127.0.0.1', PORT: '0', TRAILS_DATA_DIR: dataDirectory };
}

/** Until `trails serve` says that it is running. Where it prints a set-up link, that is used too. */
export async function timeServe(subject: TimedCase, label: string, dataDirectory: string): Promise<void> {
  const server = new Program([...TRAILS, 'serve'], /is running at/, ownServer(dataDirectory));
  try {
    await subject.time(`trails serve, ${label}`, () => server.start());
    const link = /http\S+#\S+/.exec(server.output)?.[0];
    if (!link) return;
    const visitor = subject.timing(createClient({ baseUrl: new URL(link).origin }));
    await visitor(routes.completeSetup, { body: { ...newAccount(), token: secretOf(link) } });
  } finally {
    await subject.time('trails serve, stopping', () => server.stop('SIGTERM'));
  }
}

import type { Settings } from '@trails/contracts';
import { CliError, reasonOf } from '../cli-error';
import { probePort } from './free-port';

/** Fails before anything has been started, and says which setting to change. */
export async function checkAddress({ HOST, PORT }: Settings): Promise<void> {
  try {
    await probePort(HOST, PORT);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new CliError(`Port ${PORT} is already in use. Stop what uses it, or set PORT to another.`);
    }
    if (code === 'EACCES') throw new CliError(`This user may not use port ${PORT}. Set PORT to another.`);
    throw new CliError(`HOST must be an address of this machine: ${reasonOf(error)}`);
  }
}

/** The queue's client retries for ever, so a wrong address would otherwise look like a slow start. */
export async function checkRedis({ REDIS_URL }: Settings): Promise<void> {
  if (!REDIS_URL) return;
  const { Redis } = await import('ioredis');
  const redis = new Redis(REDIS_URL, { lazyConnect: true, retryStrategy: null });
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await redis.ping();
    // A hosted Redis may forbid INFO.
    if (/^cluster_enabled:1/m.test(await redis.info('cluster').catch(() => ''))) {
      throw new Error(
        'it runs in cluster mode. Name a single Redis, or unset REDIS_URL to queue jobs in Postgres.',
      );
    }
  } catch (error) {
    throw new CliError(`The Redis that REDIS_URL names cannot be used: ${reasonOf(cause ?? error)}`);
  } finally {
    redis.disconnect();
  }
}

/** A store that refuses will go on refusing. One that is only away must not keep the server down. */
export async function checkFileStore(settings: Settings): Promise<void> {
  if (!settings.S3_URL) return;
  const { ObjectStore, ObjectStoreError } = await import('@trails/features/files');
  try {
    await ObjectStore.open(settings)?.check();
  } catch (error) {
    if (!(error instanceof ObjectStoreError)) throw error;
    if (error.kind === 'refused')
      throw new CliError(`The bucket that S3_URL names cannot be used. ${error.message}`);
    console.error(`${error.message} New originals stay in Postgres meanwhile.`);
  }
}

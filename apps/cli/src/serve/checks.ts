import { accessSync, constants, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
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

export function dataDirectoryOf({ TRAILS_DATA_DIR }: Settings): string {
  return resolve(TRAILS_DATA_DIR ?? '.trails');
}

export function openDataDirectory(settings: Settings): string {
  const directory = dataDirectoryOf(settings);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    accessSync(directory, constants.W_OK);
    return directory;
  } catch (error) {
    throw new CliError(`TRAILS_DATA_DIR must be a folder that this user can write to: ${reasonOf(error)}`);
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
  } catch (error) {
    throw new CliError(`The Redis that REDIS_URL names cannot be used: ${reasonOf(cause ?? error)}`);
  } finally {
    redis.disconnect();
  }
}

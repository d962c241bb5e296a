// The worker's process. It loads while the database starts, and is sent its configuration afterwards.
import { once } from 'node:events';
import type { ServerConfig } from '@trails/contracts';
import { KeyFileError } from '@trails/features/platform/key-file';
import { startWorker } from '../../../worker/src/start-worker';
import { drainMs } from './worker-process';

async function work(): Promise<void> {
  // The terminal signals the whole group, but the parent decides the order in which things stop.
  for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => {});
  // The channel closes when the parent asks, and also when it is killed.
  const released = Promise.race([once(process, 'disconnect'), once(process, 'SIGTERM')]);
  void released.then(() => setTimeout(() => process.exit(1), drainMs));

  const message = await Promise.race([once(process, 'message'), released.then(() => undefined)]);
  if (!message) return;
  const worker = await startWorker(message[0] as ServerConfig);
  if (process.connected) process.send?.('ready');
  await released;
  await worker.close();
}

work().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error instanceof KeyFileError ? error.message : error);
    process.exit(1);
  },
);

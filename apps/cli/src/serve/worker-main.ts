// The worker's process. It loads while the database starts, and is sent its configuration afterwards.
import { once } from 'node:events';
import type { ServerConfig } from '@trails/contracts';
import type { Port } from '@trails/features/off-loop';
import { KeyFileError } from '@trails/features/signing';
import { startWorker } from '../../../worker/src/start-worker';
import { drainMs } from './worker-process';

async function work(): Promise<void> {
  // A terminal or service manager signals the whole group, but the parent decides the order in which things stop.
  for (const signal of ['SIGINT', 'SIGHUP', 'SIGTERM']) process.on(signal, () => {});
  // The channel closes when the parent asks, and also when it is killed.
  const released = once(process, 'disconnect');
  void released.then(() => setTimeout(() => process.exit(1), drainMs));

  const message = await Promise.race([once(process, 'message'), released.then(() => undefined)]);
  if (!message) return;
  const { config, takesJobs } = message[0] as { config: ServerConfig; takesJobs: boolean };
  // A send fails only when the parent has gone, which ends this process too.
  const api: Port = {
    post: (reply) => process.send?.(reply, () => {}),
    on: (listener) => process.on('message', listener),
  };
  const worker = await startWorker(config, { takesJobs, api });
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

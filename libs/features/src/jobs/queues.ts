import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type JobData, queueConcurrency, type QueueName } from '@trails/contracts';
import { Database, queueSchema } from '@trails/database';
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type Processor,
  Queue,
  Worker,
} from 'bullmq';
import { Config, Log } from '../core';

// A killed worker's job is taken over once its lock has run out and a stall check has seen that.
const LOCK_DURATION_MS = 10_000;
const STALLED_INTERVAL_MS = 2000;

/** Opens BullMQ's queues and workers: on Redis where `REDIS_URL` is set, otherwise on Postgres. */
@Injectable()
export class Queues implements OnApplicationShutdown {
  private readonly queues = new Map<QueueName, Queue<JobData>>();
  private readonly backend: BackendFactory;
  private readonly connection: object;

  constructor(
    config: Config,
    { heartbeat }: Database,
    private readonly log: Log,
  ) {
    const url = config.settings.REDIS_URL;
    // Callers use only what both backends offer, so one type stands for either.
    this.backend = (url ? createRedisBackend : createPostgresBackend) as unknown as BackendFactory;
    this.connection = url
      ? { url }
      : { connectionString: config.queueDatabaseUrl, schema: queueSchema, max: 3, ...heartbeat.options };
  }

  get(name: QueueName): Queue<JobData> {
    let queue = this.queues.get(name);
    if (!queue) {
      queue = new Queue(name, { connection: this.connection }, this.backend as never);
      queue.on('error', (error) => this.log.error('A queue failed', error, { queue: name }));
      this.queues.set(name, queue);
      // One that was opened during an outage would stay failed for good.
      const opened = queue;
      opened
        .waitUntilReady()
        .catch(() => {
          this.queues.delete(name);
          return opened.close();
        })
        .catch(() => undefined);
    }
    return queue;
  }

  openWorker(name: QueueName, processor: Processor<JobData>): Worker<JobData> {
    const options = {
      connection: this.connection,
      concurrency: queueConcurrency[name],
      lockDuration: LOCK_DURATION_MS,
      stalledInterval: STALLED_INTERVAL_MS,
    };
    const worker = new Worker(name, processor, options, this.backend as never);
    worker.on('error', (error) => this.log.error('A queue worker failed', error, { queue: name }));
    return worker;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
  }
}

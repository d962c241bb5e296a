import { Queue, Worker } from 'bullmq';
import { Pool } from 'pg';
import { times } from '../random';
import { flatOutPerSecond } from './load';
import type { Topology } from './topology';

const CONCURRENCY = 8;

/** The ceiling: a BullMQ job that commits one row and does nothing else, on the same Redis and Postgres. */
export async function bareJobsPerSecond(
  { settings }: Topology,
  lanes: number,
  seconds: number,
): Promise<number> {
  const pool = new Pool({ connectionString: settings.DATABASE_URL, max: CONCURRENCY });
  await pool.query('CREATE TABLE IF NOT EXISTS setup.bare_rows (id serial PRIMARY KEY, lane integer)');
  const connection = { url: settings.REDIS_URL };
  const queue = new Queue<{ lane: number }>('bare', { connection });
  const done: (() => void)[] = [];
  const worker = new Worker<{ lane: number }>(
    'bare',
    ({ data }) => pool.query('INSERT INTO setup.bare_rows (lane) VALUES ($1)', [data.lane]).then(() => null),
    { connection, concurrency: CONCURRENCY },
  );
  worker.on('completed', ({ data }) => done[data.lane]());
  const runJob = (lane: number): Promise<unknown> =>
    Promise.all([
      new Promise<void>((resolve) => (done[lane] = resolve)),
      queue.add('bare', { lane }, { removeOnComplete: true }),
    ]);
  try {
    return await flatOutPerSecond(
      times(lanes, (lane) => () => runJob(lane)),
      seconds,
    );
  } finally {
    await worker.close();
    await Promise.all([queue.close(), pool.end()]);
  }
}

import type { Command } from 'commander';
import { quantile } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { bareJobsPerSecond } from '../../server/bare-job';
import { flatOutPerSecond, pacedLatenciesMs, type Seat, seatAnalysts } from '../../server/load';
import { untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { describeMachine, milliseconds } from '../timing';

const OFFICE = { workspaces: 10, analystsEach: 5, fragments: 10_000 };
const INTERVAL_MS = 2000;
const WARM_UP_SECONDS = 20;
const FLAT_OUT_SECONDS = 20;
const SOCKETS = 1000;

function row(label: string, latenciesMs: number[], topology: Topology): string[] {
  const memory = `${topology.memoryMegabytes().toFixed(0)} MB`;
  return [
    label,
    String(latenciesMs.length),
    ...[0.5, 0.99].map((share) => milliseconds(quantile(latenciesMs, share))),
    memory,
  ];
}

/** Every further socket follows its case too, and so receives each run's ticks. */
async function withManySockets<Result>(seats: Seat[], work: () => Promise<Result>): Promise<Result> {
  const sockets = [];
  for (let count = seats.length; count < SOCKETS; count++) {
    const { analyst, params } = seats[count % seats.length];
    sockets.push(analyst.connect());
    await sockets[sockets.length - 1].emitWithAck('case.join', params);
  }
  const result = await work();
  console.error(`${sockets.filter((socket) => socket.connected).length + seats.length} sockets stayed open.`);
  for (const socket of sockets) socket.close();
  return result;
}

async function measure(topology: Topology, minutes: number): Promise<void> {
  const seats = await seatAnalysts(topology, OFFICE);
  for (const seat of seats) await seat.timeRun();
  await pacedLatenciesMs(seats, INTERVAL_MS, WARM_UP_SECONDS);
  const rows: string[][] = [];
  for (let minute = 1; minute <= minutes; minute++) {
    rows.push(row(`Minute ${minute}`, await pacedLatenciesMs(seats, INTERVAL_MS, 60), topology));
    console.error(rows[rows.length - 1].join('  '));
  }
  await untilIdle(topology);
  const bare = await bareJobsPerSecond(topology, seats.length, FLAT_OUT_SECONDS);
  const startedAtMs = performance.now();
  const runs = await flatOutPerSecond(
    seats.map((seat) => () => seat.timeRun()),
    FLAT_OUT_SECONDS,
  );
  const finishedMs = performance.now() - startedAtMs;
  await untilIdle(topology);
  const checked = (runs * finishedMs) / (performance.now() - startedAtMs);
  rows.push(
    await withManySockets(seats, async () =>
      row(
        `${SOCKETS} sockets, a run every 20 s each`,
        await pacedLatenciesMs(seats, 10 * INTERVAL_MS, 20),
        topology,
      ),
    ),
  );
  for (const { socket } of seats) socket.close();
  console.log(
    table(['Request to finished run', 'Runs', 'Median', '99th percentile', 'API and worker'], rows),
  );
  console.log(
    `\nFlat out: ${runs.toFixed(0)} runs a second, ${(runs / bare).toFixed(3)} of ${bare.toFixed(0)} bare jobs a second.`,
  );
  console.log(`Counting the time until the Warden has checked them all: ${checked.toFixed(0)} a second.`);
}

export function define(command: Command): void {
  command
    .description('Times runs through HTTP and sockets, for 50 analysts in 10 workspaces. Needs redis-server.')
    .option('--minutes <count>', 'how long to keep the load up', wholeNumber(1, 120), 1)
    .action(async ({ minutes }: { minutes: number }) => {
      console.log(`One API, one worker, Postgres, Redis and the clients. ${describeMachine()}\n`);
      await Topology.run({ apis: 1, workers: 1, redis: true }, (topology) => measure(topology, minutes));
    });
}

import { readdirSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { TRAILS } from '../../server/programs';
import { Topology } from '../../server/topology';
import { type Outside, withOutside } from '../interfaces/outside';
import { timeAccounts, timeNewcomer } from '../interfaces/time-accounts';
import { timeChanges } from '../interfaces/time-changes';
import { timeCommands } from '../interfaces/time-commands';
import { timeMcp } from '../interfaces/time-mcp';
import { timeReads } from '../interfaces/time-reads';
import { timeServices } from '../interfaces/time-services';
import { TimedCase } from '../interfaces/timed-case';
import { describeMachine, milliseconds } from '../timing';

const SMALL_FRAGMENTS = 100;

interface Options {
  fragments: number;
  exports?: boolean;
  commands?: boolean;
}

async function timeCase(
  topology: Topology,
  outside: Outside,
  fragments: number,
  options: Options,
): Promise<Map<string, number>> {
  const subject = await new TimedCase(topology, fragments).open();
  try {
    await timeReads(subject, options.exports === true);
    console.error(
      `With ${fragments} fragments, the API and the worker hold ${topology.memoryMegabytes().toFixed(0)} MB.`,
    );
    if (options.commands) await timeCommands(subject);
    await timeMcp(subject);
    await timeServices(subject, outside);
    await timeNewcomer(subject, outside);
    await timeChanges(subject, options.exports === true);
    await timeAccounts(subject);
  } finally {
    // It would reconnect for ever, and keep a failed benchmark from ending.
    subject.seat.socket.close();
  }
  return subject.timings;
}

function findUntimed(timings: Map<string, number>): string[] {
  const commands = readdirSync(join(dirname(TRAILS[1]), 'commands')).map(
    (file) => `trails ${parse(file).name}`,
  );
  const timed = new Set(Array.from(timings.keys(), (label) => label.split(',')[0]));
  return [...Object.keys(routes), ...commands].filter((name) => !timed.has(name));
}

async function measure(topology: Topology, outside: Outside, options: Options): Promise<void> {
  const small = await timeCase(topology, outside, SMALL_FRAGMENTS, options);
  const large = await timeCase(topology, outside, options.fragments, options);
  const rows = [...large]
    .sort(([, a], [, b]) => b - a)
    .map(([name, ms]) => [
      name,
      small.has(name) ? milliseconds(small.get(name) as number) : '',
      milliseconds(ms),
    ]);
  console.log(`${describeMachine()}\n`);
  console.log(
    table(['Slowest first', `${SMALL_FRAGMENTS} fragments`, options.fragments.toLocaleString('en')], rows),
  );
  const untimed = findUntimed(large);
  if (untimed.length > 0) console.log(`\nNot timed: ${untimed.join(', ')}.`);
}

export function define(command: Command): void {
  command
    .description('Times the routes, and what follows an upload or an edit, on a small and on a large case.')
    .option('--fragments <count>', 'the size of the large case', wholeNumber(1000, 2_000_000), 100_000)
    .option('--exports', 'time whole-case exports too')
    .option('--commands', 'time the trails commands too')
    .action((options: Options) =>
      withOutside((outside) =>
        Topology.run({ apis: 1, workers: 1, redis: false, settings: outside.settings }, (topology) =>
          measure(topology, outside, options),
        ),
      ),
    );
}

import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { Topology } from '../../server/topology';
import { timeAccounts } from '../interfaces/time-accounts';
import { timeChanges } from '../interfaces/time-changes';
import { timeCommands } from '../interfaces/time-commands';
import { timeReads } from '../interfaces/time-reads';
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
  fragments: number,
  options: Options,
): Promise<Map<string, number>> {
  const subject = await new TimedCase(topology, fragments).open();
  await timeReads(subject, options.exports === true);
  console.error(
    `With ${fragments} fragments, the API and the worker hold ${topology.memoryMegabytes().toFixed(0)} MB.`,
  );
  if (options.commands) await timeCommands(subject);
  await timeChanges(subject, options.exports === true);
  await timeAccounts(subject);
  return subject.timings;
}

async function measure(topology: Topology, options: Options): Promise<void> {
  const small = await timeCase(topology, SMALL_FRAGMENTS, options);
  const large = await timeCase(topology, options.fragments, options);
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
  console.log(
    `\nNot timed: ${Object.keys(routes)
      .filter((name) => !large.has(name))
      .join(', ')}.`,
  );
}

export function define(command: Command): void {
  command
    .description('Times the routes, and what follows an upload or an edit, on a small and on a large case.')
    .option('--fragments <count>', 'the size of the large case', wholeNumber(1000, 2_000_000), 100_000)
    .option('--exports', 'time whole-case exports too')
    .option('--commands', 'time the trails commands too')
    .action((options: Options) =>
      Topology.run({ apis: 1, workers: 1, redis: false }, (topology) => measure(topology, options)),
    );
}

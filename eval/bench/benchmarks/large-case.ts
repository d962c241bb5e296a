import { setTimeout as sleep } from 'node:timers/promises';
import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { eventually } from '../../server/programs';
import { addCase, addTeam, finishRun, untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { corpusFiles, firstQuestions } from '../interfaces/timed-case';
import { describeMachine, milliseconds } from '../timing';

/** Longer than readers stay when they have nothing to do. */
const REST_MS = 12_000;

async function measure(topology: Topology, fragmentCount: number): Promise<void> {
  const [analyst] = await addTeam(topology, 1);
  const params = await addCase([analyst], corpusFiles(fragmentCount));
  const [{ text: question }] = firstQuestions(fragmentCount);
  const use = async (label: string): Promise<string[]> => {
    const startedAtMs = performance.now();
    await finishRun(analyst.api, params, question);
    await analyst.api(routes.searchFragments, { params, query: { q: question.split(' ').at(-1) ?? '' } });
    const tookMs = performance.now() - startedAtMs;
    await eventually(
      'the checkpoint',
      async () => (await topology.sql(`SELECT FROM blob_chunks WHERE kind = 'seal'`)).length > 0,
      600_000,
      1000,
    );
    await untilIdle(topology);
    await sleep(REST_MS);
    return [label, milliseconds(tookMs), `${topology.memoryMegabytes().toFixed(0)} MB`];
  };
  const rows = [await use('After the upload')];
  await topology.apis[0].stop('SIGTERM');
  await topology.apis[0].start();
  rows.push(await use('After a restart'));
  console.log(
    `${describeMachine()}\n\n${table([`${fragmentCount} fragments`, 'First run and search', 'API and worker'], rows)}`,
  );
}

export function define(command: Command): void {
  command
    .description(
      'Times the first use of a large case on the default stack, and weighs the processes that hold it.',
    )
    .option('--fragments <count>', 'the size of the case', wholeNumber(10_000, 2_000_000), 1_000_000)
    .action(({ fragments }: { fragments: number }) =>
      Topology.run({ apis: 1, workers: 0, redis: false, together: true }, (topology) =>
        measure(topology, fragments),
      ),
    );
}

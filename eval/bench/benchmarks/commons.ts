import assert from 'node:assert/strict';
import type { Contribution } from '@trails/contracts';
import { type Commons, foldCommons, sliceOf, topicOf, utcDay } from '@trails/ledger';
import { createManifest, Walk } from '@trails/swarm';
import type { Command } from 'commander';
import { median } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { fillChain } from '../../commons/fill-chain';
import { type History, longHistory } from '../../commons/long-history';
import { ANALYSTS } from '../../commons/team';
import { Random } from '../../random';
import { table } from '../../report/markdown';
import { Seat } from '../../server/load';
import { addCase, addTeam, type Analyst, type CaseParams, untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { IndexedCorpus, toJsonLines } from '../../sets/indexed-corpus';
import { loadWorkload } from '../engine/workload';
import { cpuMs, describeMachine, interleaved, milliseconds } from '../timing';

const PAIRS = 60;
const ROUNDS = 5;
const A_WEEK_SECONDS = '604800';

const row = (label: string, { cold, warm }: { cold: number; warm: number }): string[] => [
  label,
  milliseconds(cold),
  milliseconds(warm),
  `${(warm / cold).toFixed(2)}x`,
];

/** All that a worker computes for a run: the manifest, the slice, the walk, its receipts and its result. */
function inProcess({ graph, questions, salt }: History, contributions: Contribution[]): string[] {
  let commons: Commons;
  const counted = contributions.map((contribution, sequence) => ({ ...contribution, sequence }));
  console.log(
    `Folding takes ${milliseconds(cpuMs(() => (commons = foldCommons(counted))))} of processor time.`,
  );
  const moment = { day: utcDay(Date.now()) };
  const run = (question: string, warm: boolean): unknown => {
    const manifest = createManifest(graph, { question, seed: '1' });
    const slice = warm ? sliceOf(commons.read(topicOf(salt, manifest.cues), moment).biases) : undefined;
    const walk = new Walk(graph, { ...manifest, commons: slice }).finish();
    return [walk.receipts(), walk.playback(), walk.result()];
  };
  const asked = questions.slice(0, 200);
  const timeOf = (warm: boolean) => (): number =>
    cpuMs(() => asked.forEach((text) => run(text, warm))) / asked.length;
  return row('Computing alone', interleaved(ROUNDS, { cold: timeOf(false), warm: timeOf(true) }));
}

async function throughServer(
  topology: Topology,
  analyst: Analyst,
  params: CaseParams,
  questions: string[],
): Promise<string[]> {
  const seat = await new Seat(analyst, params, questions, new Random('commons')).join();
  await seat.timeRun(true);
  console.log(
    `The first warm run, which verifies and folds the chain, takes ${milliseconds(await seat.timeRun())}.`,
  );
  const samples = { cold: [] as number[], warm: [] as number[] };
  for (let pair = 0; pair < PAIRS; pair++) {
    for (const kind of ['cold', 'warm'] as const) {
      await untilIdle(topology);
      samples[kind].push(await seat.timeRun(kind === 'cold'));
    }
  }
  seat.socket.close();
  const warmRuns = await topology.sql("SELECT FROM run_readings WHERE state = 'warm'");
  assert(warmRuns.length >= PAIRS, 'Some runs that were timed as warm read nothing.');
  console.log(`API and worker hold ${topology.memoryMegabytes().toFixed(0)} MB.\n`);
  return row('Request to finished run', { cold: median(samples.cold), warm: median(samples.warm) });
}

async function measure(topology: Topology, folder: string | undefined, rows: number): Promise<void> {
  const { name, records, timed } = await loadWorkload(folder);
  const team = await addTeam(topology, ANALYSTS.length);
  const params = await addCase(team, [toJsonLines(records)]);
  const { graph } = await IndexedCorpus.of(records);
  const questions = timed.map(({ text }) => text);
  const history = { graph, questions, contributorIds: team.map(({ id }) => id), salt: 'benchmark', rows };
  const contributions = [...longHistory(history)];
  console.log(`${name}: ${rows} deposits in ${contributions.length} runs and marks. ${describeMachine()}\n`);
  await topology.sql('INSERT INTO case_salts VALUES ($1, $2, $3)', [
    params.workspaceId,
    params.caseId,
    history.salt,
  ]);
  await fillChain(topology, params, contributions);
  const results = [
    inProcess(history, contributions),
    await throughServer(topology, team[0], params, questions),
  ];
  console.log(table(['Median', 'Cold', 'Warm', 'Ratio'], results));
}

export function define(command: Command): void {
  command
    .description('Times warm runs on a large commons against cold ones, in process and through the server.')
    .argument('[folder]', 'a BEIR folder; a generated corpus when absent')
    .option('--rows <count>', 'deposits in the commons', wholeNumber(10_000, 10_000_000), 1_000_000)
    .action(async (folder: string | undefined, { rows }: { rows: number }) => {
      const shape = { apis: 1, workers: 1, redis: false, settings: { TRAILS_SWEEP_SECONDS: A_WEEK_SECONDS } };
      await Topology.run(shape, (topology) => measure(topology, folder, rows));
    });
}

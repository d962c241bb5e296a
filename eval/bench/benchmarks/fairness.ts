import { routes, toBatches } from '@trails/contracts';
import type { Command } from 'commander';
import { max, median } from 'simple-statistics';
import { table } from '../../report/markdown';
import { pacedLatenciesMs, seatAnalysts } from '../../server/load';
import { addCase, addTeam, untilRead } from '../../server/team';
import { Topology } from '../../server/topology';
import { generateSet } from '../../sets/generate-set';
import { describeMachine, milliseconds } from '../timing';

const FILES = 10_000;
const INTERVAL_MS = 250;
const QUIET_SECONDS = 10;

/** Fills a new workspace with short files, and waits until they are read. */
async function flood(topology: Topology, texts: string[]): Promise<void> {
  const team = await addTeam(topology, 1);
  const params = await addCase(team, []);
  const files = texts.map((text, at) => ({ name: `${at}.txt`, content: new Blob([text]) }));
  for (const batch of toBatches(files)) await team[0].api(routes.uploadDocuments, { params, files: batch });
  await untilRead(team[0], params);
}

async function measure(topology: Topology): Promise<void> {
  const texts = generateSet('fairness', FILES, 1).haystacks[0].records.map(({ text }) => text);
  const seats = await seatAnalysts(topology, { workspaces: 1, analystsEach: 1, fragments: 10_000 });
  const timeRuns = (seconds: number): Promise<number[]> => pacedLatenciesMs(seats, INTERVAL_MS, seconds);
  await timeRuns(QUIET_SECONDS);
  const alone = await timeRuns(QUIET_SECONDS);

  const beside: number[] = [];
  const startedAtMs = performance.now();
  let floodMs: number | undefined;
  const flooding = flood(topology, texts).finally(() => (floodMs = performance.now() - startedAtMs));
  const asking = async (): Promise<void> => {
    while (floodMs === undefined) beside.push(...(await timeRuns(2)));
  };
  await Promise.all([flooding, asking()]);
  seats[0].socket.close();

  const row = (label: string, latenciesMs: number[]): string[] => [
    label,
    String(latenciesMs.length),
    ...[median, max].map((summary) => milliseconds(summary(latenciesMs))),
  ];
  const rows = [row('Alone', alone), row(`Beside ${FILES} files`, beside)];
  console.log(
    `${describeMachine()}\n\n${table(['Request to finished run', 'Runs', 'Median', 'Slowest'], rows)}`,
  );
  console.log(`\nThe files took ${milliseconds(floodMs as number)}.`);
}

export function define(command: Command): void {
  command
    .description("Times one workspace's runs while another uploads 10,000 files.")
    .action(() => Topology.run({ apis: 1, workers: 1, redis: false }, measure));
}

import { ApiError, type RouteSpec, routes } from '@trails/contracts';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { Random } from '../../random';
import { table } from '../../report/markdown';
import { Seat } from '../../server/load';
import { addCase, addTeam, toJsonLines, untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { generateSet } from '../../sets/generate-set';
import { describeMachine, milliseconds } from '../timing';

const SMALL_FRAGMENTS = 100;
const FRAGMENTS_PER_FILE = 10_000;
const SHOWN = 25;

function* corpusFiles(fragments: number): Generator<string> {
  for (let made = 0; made < fragments; made += FRAGMENTS_PER_FILE) {
    yield toJsonLines(
      generateSet(`routes/${made}`, Math.min(FRAGMENTS_PER_FILE, fragments - made), 1).haystacks[0].records,
    );
  }
}

async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startedAtMs = performance.now();
  await work();
  return performance.now() - startedAtMs;
}

/** Every GET route whose parameters a case with one run can fill. Each is called twice, and the second call counts. */
async function timeReads(
  { analyst: { api, id: userId }, params }: Seat,
  withExports: boolean,
): Promise<[string, number][]> {
  const runId = (await api(routes.listRuns, { params })).items[0].id;
  const {
    fragments: [fragment],
    hypothesisId,
  } = await api(routes.getRun, { params: { ...params, runId } });
  const known = {
    ...params,
    userId,
    runId,
    hypothesisId,
    fragmentId: fragment.id,
    documentId: fragment.documentId,
    tick: 1,
    table: 'fragments',
  };
  const query = { q: fragment.title, name: fragment.title };
  const timings: [string, number][] = [];
  for (const [name, route] of Object.entries<RouteSpec>(routes)) {
    const isExport = route.download !== undefined || name === 'exportCase';
    const isFilled = route.params && Object.keys(route.params.shape).every((key) => key in known);
    if (route.method !== 'GET' || !isFilled || (isExport && !withExports)) continue;
    const call = (): Promise<unknown> => api(route, { params: known, query } as object);
    try {
      if (!isExport) await call();
      timings.push([name, await elapsedMs(call)]);
    } catch (error) {
      if (!(error instanceof ApiError) || error.problem.status >= 500)
        console.error(`${name} failed:`, error);
    }
  }
  return timings;
}

async function timeCase(
  topology: Topology,
  fragments: number,
  withExports: boolean,
): Promise<Map<string, number>> {
  const team = await addTeam(topology, 1);
  const startedAtMs = performance.now();
  const params = await addCase(team, corpusFiles(fragments));
  const timings = new Map([['(upload and read)', performance.now() - startedAtMs]]);
  const { questions } = generateSet('routes/0', Math.min(FRAGMENTS_PER_FILE, fragments), 20).haystacks[0];
  const seat = await new Seat(
    team[0],
    params,
    questions.map(({ text }) => text),
    new Random('routes'),
  ).join();
  timings.set('(first run, which builds the graph)', await seat.timeRun());
  await untilIdle(topology);
  const runs: number[] = [];
  while (runs.length < 9) runs.push(await seat.timeRun());
  timings.set('(a later run)', runs.sort((a, b) => a - b)[4]);
  timings.set(
    '(first search, which loads the graph)',
    await elapsedMs(() => team[0].api(routes.searchFragments, { params, query: { q: 'a' } })),
  );
  for (const [name, ms] of await timeReads(seat, withExports)) timings.set(name, ms);
  seat.socket.close();
  return timings;
}

export function define(command: Command): void {
  command
    .description('Times the upload, a run and every reading route on a small and on a large case.')
    .option('--fragments <count>', 'the size of the large case', wholeNumber(1000, 2_000_000), 100_000)
    .option('--exports', 'time whole-case exports too')
    .action((options: { fragments: number; exports?: boolean }) =>
      Topology.run({ apis: 1, workers: 1, redis: false }, async (topology) => {
        const small = await timeCase(topology, SMALL_FRAGMENTS, options.exports === true);
        const large = await timeCase(topology, options.fragments, options.exports === true);
        const slowest = [...large].sort(([, a], [, b]) => b - a).slice(0, SHOWN);
        const header = [
          `The slowest of ${large.size}`,
          `${SMALL_FRAGMENTS} fragments`,
          options.fragments.toLocaleString('en'),
        ];
        console.log(`${describeMachine()}\n`);
        console.log(
          table(
            header,
            slowest.map(([name, ms]) => [name, milliseconds(small.get(name) ?? NaN), milliseconds(ms)]),
          ),
        );
        console.log(`\nThe API and the worker hold ${topology.memoryMegabytes().toFixed(0)} MB.`);
      }),
    );
}

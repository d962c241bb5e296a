import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Contribution, routes } from '@trails/contracts';
import { depositRowsOf } from '@trails/ledger';
import type { Command } from 'commander';
import { median } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { fillChain } from '../../commons/fill-chain';
import { longHistory } from '../../commons/long-history';
import { ANALYSTS } from '../../commons/team';
import { table } from '../../report/markdown';
import { addCase, addTeam, type Analyst, type CaseParams, untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { IndexedCorpus, toJsonLines } from '../../sets/indexed-corpus';
import { loadWorkload } from '../engine/workload';
import { describeMachine, milliseconds } from '../timing';

const CONTRIBUTIONS_PER_INSERT = 2000;
const CHECKS = 15;
const POLL_MS = 250;

async function fillRows(
  topology: Topology,
  { workspaceId, caseId }: CaseParams,
  all: Contribution[],
): Promise<void> {
  for (let start = 0; start < all.length; start += CONTRIBUTIONS_PER_INSERT) {
    const rows = all.slice(start, start + CONTRIBUTIONS_PER_INSERT).flatMap((each) => depositRowsOf(each));
    await topology.sql(
      `INSERT INTO deposits
         (workspace_id, case_id, contribution_id, contributor_id, day, scorer, topic, target, target_id, amount, tick)
       SELECT $1, $2, * FROM json_to_recordset($3) AS ("contributionId" uuid, "contributorId" uuid, day int,
         scorer text, topic text, target text, "targetId" text, amount int, tick int)`,
      [workspaceId, caseId, JSON.stringify(rows)],
    );
  }
  await topology.sql('VACUUM ANALYZE');
}

/** Of Postgres, the API and the worker together: all are descendants of this process. Linux only. */
function serverCpuMs(): number {
  const stats = execFileSync('sh', ['-c', 'cat /proc/[0-9]*/stat 2>/dev/null; true'], { encoding: 'utf8' });
  const all = stats
    .trim()
    .split('\n')
    .map((line) => {
      const fields = line
        .slice(line.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      return {
        pid: parseInt(line),
        parent: fields[1],
        ticks: fields[11] + fields[12] + fields[13] + fields[14],
      };
    });
  const tree = all.filter(({ parent }) => parent === process.pid);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree.reduce((sum, { ticks }) => sum + ticks * 10, 0);
}

async function timed(label: string, work: () => Promise<unknown>): Promise<string[]> {
  const [cpuBeforeMs, startedMs] = [serverCpuMs(), performance.now()];
  await work();
  const row = [label, milliseconds(performance.now() - startedMs), milliseconds(serverCpuMs() - cpuBeforeMs)];
  console.error(row.join('  '));
  return row;
}

async function sweep({ api }: Analyst, params: CaseParams): Promise<void> {
  await api(routes.startSweep, { params, body: {} });
  while ((await api(routes.getCaseSweep, { params })).queued) await sleep(POLL_MS);
}

async function medianCheckMs(
  topology: Topology,
  { api }: Analyst,
  params: CaseParams,
  questions: string[],
): Promise<number> {
  for (const question of questions.slice(0, CHECKS)) {
    await api(routes.startRun, { params, body: { question, cold: true } });
    await untilIdle(topology);
  }
  const rows = await topology.sql<{ ms: number }>(
    `SELECT extract(epoch FROM e.at::timestamptz - r.created_at)::float * 1000 AS ms
     FROM (SELECT * FROM ledger_entries ORDER BY sequence DESC LIMIT ${2 * CHECKS}) e
     JOIN cold_runs r ON r.id::text = e.body::json ->> 'contributionId'`,
  );
  return median(rows.map(({ ms }) => ms));
}

async function measure(topology: Topology, rows: number): Promise<void> {
  const workload = await loadWorkload(undefined);
  const team = await addTeam(topology, ANALYSTS.length);
  const [admin, other] = team;
  const params = await addCase(team, [toJsonLines(workload.records)]);
  const { graph } = await IndexedCorpus.of(workload.records);
  const questions = workload.timed.map(({ text }) => text);
  const contributions = [
    ...longHistory({ graph, questions, contributorIds: team.map(({ id }) => id), salt: 'benchmark', rows }),
  ];
  await fillChain(topology, params, contributions);
  await fillRows(topology, params, contributions);

  const results = [await timed('First sweep of a new worker', () => sweep(admin, params))];
  for (const round of [2, 3]) results.push(await timed(`Sweep ${round}`, () => sweep(admin, params)));
  const { rowCount, entryCount } = await admin.api(routes.getCaseSweep, { params });
  assert.deepEqual(
    (await admin.api(routes.listWardenRecords, { params })).items,
    [],
    'A sweep found a fault.',
  );
  results.push([
    'From a contribution to its verdict, median',
    milliseconds(await medianCheckMs(topology, admin, params, questions)),
    '',
  ]);
  const person = { params: { ...params, userId: other.id }, body: { reason: 'Benchmark' } };
  await admin.api(routes.getContributor, { params: person.params });
  results.push(
    await timed(`Reverting one of ${team.length} contributors`, () =>
      admin.api(routes.revertContributor, person),
    ),
  );
  console.log(`${rowCount} deposit rows in ${entryCount} entries. ${describeMachine()}\n`);
  console.log(table(['Step', 'Elapsed', 'Processor time'], results));
}

export function define(command: Command): void {
  command
    .description('Times sweeps, checks and a revert on one case with a long ledger.')
    .option('--rows <count>', 'deposit rows', wholeNumber(10_000, 2_000_000), 1_000_000)
    .action(async ({ rows }: { rows: number }) => {
      const shape = { apis: 1, workers: 1, redis: false, settings: { TRAILS_SWEEP_SECONDS: '604800' } };
      await Topology.run(shape, (topology) => measure(topology, rows));
    });
}

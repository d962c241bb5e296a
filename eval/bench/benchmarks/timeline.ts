import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { eventually } from '../../server/programs';
import { addCase, addTeam, untilIdle } from '../../server/team';
import { Topology } from '../../server/topology';
import { describeMachine, milliseconds } from '../timing';

const ROWS_PER_FILE = 5000;
const PEOPLE = 300;

const letters = (number: number): string =>
  [...String(number)].map((digit) => 'bdfgklmnpr'[Number(digit)]).join('a');
const person = (number: number): string =>
  `O${letters(number % PEOPLE)}a Qui${letters((number * 7) % PEOPLE)}`;
const moment = (number: number): string => new Date(Date.UTC(2020, 0, 1) + number * 617_000).toISOString();

function message(number: number): string {
  const [from, to] = [number, number * 31 + 5].map(
    (each) => `${person(each).replace(' ', '.')}@quay.example`,
  );
  return `${from},${to},${moment(number)},${number % 3 ? 'RE: ' : ''}Cargo ${letters(number % 5000)}`;
}

function report(number: number): string {
  const text = `${person(number)} met ${person(number + 9)} yesterday at ${10 + (number % 12)}:30 about lot ${letters(number)}. The berth has been theirs since ${1990 + (number % 30)}.`;
  return JSON.stringify({ text, date: moment(number).slice(0, 10) });
}

/** Half are rows of a mail log, and half are reports that each tell of two times. */
function filesOf(fragmentCount: number): Record<string, string> {
  const files: Record<string, string> = {};
  for (let first = 0; first < fragmentCount / 2; first += ROWS_PER_FILE) {
    const numbers = Array.from({ length: ROWS_PER_FILE }, (_, at) => first + at);
    files[`log-${first}.csv`] = ['From,To,Date,Subject', ...numbers.map(message)].join('\n');
    files[`reports-${first}.jsonl`] = numbers.map(report).join('\n');
  }
  return files;
}

async function measure(topology: Topology, fragmentCount: number): Promise<void> {
  const [analyst] = await addTeam(topology, 1);
  const params = await addCase([analyst], []);
  const files = Object.entries(filesOf(fragmentCount)).map(([name, text]) => ({
    name,
    content: new Blob([text]),
  }));
  await analyst.api(routes.uploadDocuments, { params, files });
  await eventually(
    'the case to be read',
    async () => (await analyst.api(routes.getCase, { params })).documentCounts.pending === 0,
    600_000,
    1000,
  );
  await analyst.api(routes.searchFragments, { params, query: { q: 'berth' } });
  await untilIdle(topology);
  const request = { params, query: { limit: 50 } };
  const views: [string, () => Promise<unknown>][] = [
    ['Chronology', () => analyst.api(routes.getChronology, request)],
    [
      'Chronology, by a word',
      () => analyst.api(routes.getChronology, { params, query: { q: 'berth', since: '2020', limit: 50 } }),
    ],
    ['Threads', () => analyst.api(routes.listThreads, request)],
    ['Who wrote to whom', () => analyst.api(routes.listExchanges, request)],
  ];
  const time = async (view: () => Promise<unknown>): Promise<string> => {
    const startedAtMs = performance.now();
    await view();
    return milliseconds(performance.now() - startedAtMs);
  };
  const rows: string[][] = [];
  for (const [label, view] of views) rows.push([label, await time(view), await time(view)]);
  console.log(
    `${describeMachine()}\n\n${table([`${fragmentCount} fragments`, 'First time', 'Again'], rows)}`,
  );
}

export function define(command: Command): void {
  command
    .description('Times the chronology, the threads and who wrote to whom, on a case whose graph is loaded.')
    .option('--fragments <count>', 'the size of the case', wholeNumber(10_000, 1_000_000), 100_000)
    .action(({ fragments }: { fragments: number }) =>
      Topology.run({ apis: 1, workers: 0, redis: false, together: true }, (topology) =>
        measure(topology, fragments),
      ),
    );
}

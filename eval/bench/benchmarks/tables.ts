import { readDocument } from '@trails/documents';
import { buildGraph, buildSegment, crossMatch, type Steps, tablesOf, withoutPause } from '@trails/graph';
import { chooseRows, countValues } from '@trails/features/tables';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table as markdown } from '../../report/markdown';
import { cpuMs, describeMachine, milliseconds } from '../timing';

const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu'.split(' ');
const word = (number: number): string =>
  (number + 225)
    .toString(15)
    .replace(/./g, (digit) => SYLLABLES[parseInt(digit, 15)])
    .replace(/./, (first) => first.toUpperCase());

function payments(rowCount: number): string {
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const date = new Date(Date.UTC(2020, 0, 1, 0, (row * 7919) % 2_000_000)).toISOString();
    const note = row % 5 === 0 ? '' : `Re: order ${row}; paid in ${row % 2 === 0 ? 'full' : 'part'}`;
    const payee = `${word(row % 300)} ${word((row * 31) % 20_011)}`;
    return [
      date.slice(0, 16).replace('T', ' '),
      payee,
      40_000_000 + ((row * 97) % 50_021),
      ((row * 613) % 999_983) / 100,
      note,
    ];
  });
  return ['Date,Payee,Account,Amount,Note', ...rows].join('\n');
}

async function timeTable({ rows }: { rows: number }): Promise<void> {
  const segment = buildSegment(
    await readDocument({ name: 'payments.csv', bytes: Buffer.from(payments(rows)) }),
  );
  const { corpus, fragmentCount } = buildGraph([segment]);
  const times: [string, number][] = [
    ['Open it, the first time', cpuMs(() => withoutPause(tablesOf(segment)))],
  ];
  const time = (label: string, work: Steps<unknown>): unknown =>
    times.push([label, cpuMs(() => withoutPause(work))]);
  const [table] = withoutPause(tablesOf(segment));
  const all = withoutPause(chooseRows(table, { filters: [] }));
  for (const [column, name] of table.columnNames.entries())
    time(`Sort by ${name}`, chooseRows(table, { filters: [], sort: { column, descending: true } }));
  time('Filter by letters', chooseRows(table, { filters: [{ column: 1, test: 'contains', value: 'kula' }] }));
  time('Filter by amount', chooseRows(table, { filters: [{ column: 3, test: 'above', value: '9000' }] }));
  time('Count by Account', countValues(table, all, [2]));
  for (const [mode, count] of [
    ['exact', rows],
    ['surname', 10_000],
    ['near', 1000],
  ] as const) {
    const values = all.slice(0, count).map((row) => table.cell(row, 1));
    const request = { values, mode, mostHits: Infinity };
    time(
      `Cross-match ${values.length} names: ${mode}`,
      crossMatch(corpus, Array(fragmentCount).keys(), request),
    );
  }
  console.log(`${table.rowCount} rows. ${describeMachine()}\n`);
  console.log(
    markdown(
      ['Work', 'Processor time'],
      times.map(([label, ms]) => [label, milliseconds(ms)]),
    ),
  );
}

export function define(command: Command): void {
  command
    .description('Times opening, sorting, filtering, counting and cross-matching a generated table.')
    .option('--rows <count>', 'how many rows', wholeNumber(100, 1_000_000), 200_000)
    .action(timeTable);
}

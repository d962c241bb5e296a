import { drawChart } from '@trails/features/charts';
import { buildGraph, buildSegment, type Passage, readEntities, Ties, withoutPause } from '@trails/graph';
import { createManifest, dateFilter, Walk, withConnection } from '@trails/swarm';
import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { Random } from '../../random';
import { table } from '../../report/markdown';
import { describeMachine, milliseconds } from '../timing';

const PEOPLE = 4000;
const PASSAGES_PER_DOCUMENT = 20;
const SYLLABLES = 'ba do fe gi ka lo mu ni pa ro sa tu ve zo'.split(' ');

/** Half reports and half mail. A few people are in a large share of both, and one mail in ten goes to forty. */
function generate(count: number): Passage[] {
  const random = new Random('chart');
  const word = (length: number): string => Array.from({ length }, () => random.pick(SYLLABLES)).join('');
  const name = (): string => word(4).replace(/./, (letter) => letter.toUpperCase());
  const people = Array.from({ length: PEOPLE }, () => `${name()} ${name()}`);
  const someone = (): string => people[Math.floor(PEOPLE ** (random.integer(0, 9999) / 10_000)) - 1];
  const header = (): string =>
    ((who) => `${who} <${who.toLowerCase().replace(' ', '.')}@example.org>`)(someone());
  const sentence = (): string =>
    `Mr ${someone()} told Ms ${someone()} about ${Array.from({ length: 12 }, () => word(3)).join(' ')}.`;
  return Array.from({ length: count }, (_, at) => ({
    text: `${sentence()} ${sentence()}`,
    locator: { paragraph: at, start: 300 * at },
    date: `20${10 + (at % 13)}-0${1 + (at % 9)}-1${at % 10}`,
    ...(at >= count / 2 && {
      source: header(),
      recipients: Array.from({ length: at % 10 === 0 ? 40 : 2 }, header),
      thread: String(at),
    }),
  }));
}

function measure(fragmentCount: number): void {
  const passages = generate(fragmentCount);
  const segments = Array.from({ length: Math.ceil(fragmentCount / PASSAGES_PER_DOCUMENT) }, (_, at) =>
    buildSegment({
      id: `d${at}`,
      passages: passages.slice(at * PASSAGES_PER_DOCUMENT, (at + 1) * PASSAGES_PER_DOCUMENT),
    }),
  );
  const graph = buildGraph(segments);
  const rows: string[][] = [];
  const time = <Outcome>(label: string, work: () => Outcome): Outcome => {
    const before = process.cpuUsage();
    const outcome = work();
    const { user, system } = process.cpuUsage(before);
    rows.push([label, milliseconds((user + system) / 1000)]);
    return outcome;
  };
  const entities = time('Finding the entities, once for all views', () => withoutPause(readEntities(graph)));
  const [hub, second] = entities.all;
  const ties = new Ties(entities);
  const { nodes } = time('The first chart', () => withoutPause(drawChart(ties, { filter: {} })));
  time(`Expanding the most named (${hub.mentionCount} fragments)`, () =>
    withoutPause(drawChart(ties, { nodes, filter: {}, expand: hub.id })),
  );
  time('Its list of ties', () => withoutPause(ties.around(hub, 25, () => true)));
  time('The line between the two most named', () => withoutPause(ties.between(hub, second)));
  const filter = { from: '2014-01-01', to: '2016-12-31' };
  time('The chart, filtered by date', () =>
    withoutPause(drawChart(new Ties(entities, { admitsDate: dateFilter(filter) }), { nodes, filter })),
  );
  time('The 150 most named', () =>
    withoutPause(
      drawChart(ties, { nodes: entities.all.slice(0, 150).map(({ id }) => ({ id })), filter: {} }),
    ),
  );
  time('A run between two', () => {
    const request = {
      question: 'Connected?',
      seed: '1',
      between: [entities.all[40].id, entities.all[2000].id],
    };
    return new Walk(graph, withoutPause(withConnection(createManifest(graph, request), request, entities)))
      .finish()
      .result();
  });
  console.log(`${describeMachine()}\n\n${table([`${fragmentCount} fragments`, 'Processor time'], rows)}`);
}

export function define(command: Command): void {
  command
    .description("Times the link chart's views on generated reports and mail, without a server.")
    .option('--fragments <count>', 'the size of the case', wholeNumber(10_000, 1_000_000), 100_000)
    .action(({ fragments }: { fragments: number }) => measure(fragments));
}

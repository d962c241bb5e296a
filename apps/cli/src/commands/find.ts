import type { Facet, HitOrder } from '@trails/contracts';
import { facetsOf, queryFault, sortHits, TextSearch, withoutPause } from '@trails/graph';
import { type Command, Option } from 'commander';
import { UsageError } from '../cli-error';
import { loadEvidence } from '../evidence/load-evidence';
import { addOcrOptions, type OcrOptions, readOptionsOf } from '../evidence/ocr-options';
import { wholeNumber } from '../options';
import { describeFragment } from '../output/citation';
import { Progress } from '../output/progress';
import { Results } from '../output/results';
import { count, printable } from '../output/text';

interface FindOptions extends OcrOptions {
  query: string;
  sort: HitOrder;
  limit?: number;
  facets?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence, one index, or one snapshot of a case')
    .requiredOption(
      '-q, --query <text>',
      'words, AND, OR, NOT, -word, (brackets), "a phrase", "near words"~4, prefix*, fuzzy~, from:, to:, source:, file:, type:, before:, after:, date:',
    )
    .addOption(
      new Option('--sort <order>', 'the order of the hits')
        .choices(['relevance', 'newest', 'oldest'])
        .default('relevance'),
    )
    .option('--limit <number>', 'print only this many hits', wholeNumber(0, 1_000_000_000))
    .option('--facets', 'count the hits by source, date, recipient, type and file')
    .option('--json', 'print one object, with `total`, `facets` and `items`')
    .action(find);
  addOcrOptions(command);
}

function readSearch(q: string): TextSearch {
  if (q.trim() === '') throw new UsageError('The search is empty. `trails extract` prints every fragment.');
  const fault = queryFault(q);
  if (!fault) return new TextSearch(q);
  const line = printable(q.replace(/\s/g, ' '));
  throw new UsageError(
    `The search cannot be read. ${fault.message}\n  ${line}\n  ${' '.repeat(fault.offset)}^`,
  );
}

const describeFacet = ({ field, values }: Facet): string =>
  `${field}\n${values.map(({ value, count: hits }) => `${String(hits).padStart(8)}  ${value}\n`).join('')}\n`;

async function find(paths: string[], options: FindOptions): Promise<void> {
  const search = readSearch(options.query);
  const progress = new Progress();
  const evidence = await loadEvidence(paths, progress, [], await readOptionsOf(options));
  const graph = evidence.graph();
  const names = new Map(evidence.contents.documents.map((each) => [each.segment.documentId, each.names]));
  const found = withoutPause(search.run(graph, search.namedDocuments(names)));
  const facets = options.json || options.facets ? withoutPause(facetsOf(graph, found, names)) : [];
  progress.say(`Found ${count(found.length, 'fragment')}.`);
  const results = new Results();
  results.add(
    options.json
      ? `{"total":${found.length},"facets":${JSON.stringify(facets)},"items":[`
      : printable(facets.map(describeFacet).join('')),
  );
  for (const [at, hit] of withoutPause(sortHits(graph, found, options.sort))
    .slice(0, options.limit)
    .entries()) {
    const fragment = evidence.catalog.show(graph.fragments.id(hit));
    results.add(
      options.json
        ? `${at > 0 ? ',' : ''}\n${JSON.stringify({ ...fragment, matches: search.matchesIn(fragment.text) })}`
        : describeFragment(fragment),
    );
  }
  if (options.json) results.add('\n]}\n');
  results.flush();
}

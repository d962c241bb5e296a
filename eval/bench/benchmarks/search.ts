import { type CaseGraph, facetsOf, TextSearch, withoutPause } from '@trails/graph';
import type { Command } from 'commander';
import type MiniSearch from 'minisearch';
import type { Query as PeerQuery } from 'minisearch';
import { wholeNumber } from '../../../apps/cli/src/options';
import { STOP_WORDS } from '../../../libs/graph/src/text/stop-words';
import { table } from '../../report/markdown';
import type { CorpusRecord, Query } from '../../sets/question-set';
import { indexWithMiniSearch } from '../engine/minisearch';
import { build, loadWorkload, multiplied } from '../engine/workload';
import { cpuMs, describeMachine, interleaved, milliseconds } from '../timing';

/** With fewer, the collector's sweep before each measurement would outweigh the searches. */
const QUERIES_PER_KIND = 150;
const FRAGMENTS_PER_FILE = 100;

/** Each kind of search that both have, in each one's terms. */
const KINDS: Record<string, (one: string, other: string) => [string, PeerQuery]> = {
  'One word': (one) => [one, one],
  AND: (one, other) => [`${one} ${other}`, { combineWith: 'AND', queries: [one, other] }],
  OR: (one, other) => [`${one} OR ${other}`, { combineWith: 'OR', queries: [one, other] }],
  NOT: (one, other) => [`${one} -${other}`, { combineWith: 'AND_NOT', queries: [one, other] }],
  Prefix: (one) => [`${one.slice(0, 4)}*`, { prefix: true, queries: [one.slice(0, 4)] }],
  Fuzzy: (one) => [`${one}~2`, { fuzzy: 2, queries: [one] }],
};

/** Two words of each question, from places that vary, so that rare and common ones are both asked for. */
function wordPairs(questions: Query[]): [string, string][] {
  return questions
    .map(({ text }) =>
      (text.toLowerCase().match(/\b[a-z]{5,}\b/g) ?? []).filter((word) => !STOP_WORDS.has(word)),
    )
    .filter((words) => words.length > 1)
    .slice(0, QUERIES_PER_KIND)
    .map((words, at) => [words[at % words.length], words[(at + 1) % words.length]]);
}

function indexBoth(records: CorpusRecord[], size: number): [CaseGraph, MiniSearch<CorpusRecord>] {
  const passages = [...multiplied(records, Math.ceil(size / records.length))]
    .flatMap((copy) => copy.passages)
    .slice(0, size)
    .map((passage, at) => ({
      ...passage,
      locator: { line: at + 1 },
      source: `Office ${at % 200}`,
      date: new Date(Date.UTC(2015, 0, 1 + ((at * 37) % 3000))).toISOString().slice(0, 10),
    }));
  const files = Array.from({ length: Math.ceil(size / FRAGMENTS_PER_FILE) }, (_, at) => ({
    id: String(at).padStart(20, '0'),
    passages: passages.slice(at * FRAGMENTS_PER_FILE, (at + 1) * FRAGMENTS_PER_FILE),
  }));
  return [
    build(files),
    indexWithMiniSearch(passages.map(({ title, text }, at) => ({ _id: String(at), title, text }))),
  ];
}

async function race(
  folder: string | undefined,
  { size, rounds }: { size: number; rounds: number },
): Promise<void> {
  const { name, records, warmUp, timed } = await loadWorkload(folder);
  const [graph, peer] = indexBoth(records, size);
  const names = new Map(
    graph.fragments.segments.map(({ documentId }, at) => [documentId, [`file-${at}.jsonl`]]),
  );
  const withFacets = (q: string): number => {
    const hits = withoutPause(new TextSearch(q).run(graph, []));
    withoutPause(facetsOf(graph, hits, names));
    return hits.length;
  };
  console.log(`${name}: ${graph.fragmentCount} fragments. ${describeMachine()}`);
  console.log(`The first facets of all of them take ${milliseconds(cpuMs(() => withFacets('')))}, once.\n`);
  const total = { ours: 0, theirs: 0 };
  const rows = Object.entries(KINDS).map(([kind, write]) => {
    const queries = wordPairs(timed).map((pair) => write(...pair));
    for (const [q, peerQuery] of wordPairs(warmUp.slice(0, 30)).map((pair) => write(...pair))) {
      withFacets(q);
      peer.search(peerQuery);
    }
    const hits = { ours: 0, theirs: 0 };
    const { ours, theirs } = interleaved(rounds, {
      ours: () => cpuMs(() => queries.forEach(([q]) => (hits.ours += withFacets(q)))),
      theirs: () => cpuMs(() => queries.forEach(([, query]) => (hits.theirs += peer.search(query).length))),
    });
    total.ours += ours;
    total.theirs += theirs;
    const mean = (sum: number): string => (sum / rounds / queries.length).toFixed(0);
    const times = [ours, theirs].map((ms) => milliseconds(ms / queries.length));
    return [kind, ...times, (theirs / ours).toFixed(1), mean(hits.ours), mean(hits.theirs)];
  });
  console.log(
    table(['Search', 'With facets', 'MiniSearch, without', 'Times as fast', 'Hits', 'Its hits'], rows),
  );
  console.log(`\nIn all, ${(total.theirs / total.ours).toFixed(1)} times as fast.`);
}

export function define(command: Command): void {
  command
    .description('Times searches with facets against MiniSearch, which counts none, on the same queries.')
    .argument('[folder]', 'a BEIR folder, repeated under other names; a generated corpus when absent')
    .option('--size <count>', 'how many fragments', wholeNumber(1000, 1_000_000), 100_000)
    .option('--rounds <count>', 'the median of this many is shown', wholeNumber(1, 100), 3)
    .action(race);
}

import { join } from 'node:path';
import { buildSegment, type CaseGraph, GraphBuilder } from '@trails/graph';
import { runNode, trailsSearch, withBeirFiles } from '../../methods/command-line';
import { PageRank } from '../../methods/page-rank';
import { times } from '../../random';
import { cpuMs, interleaved, wallMs } from '../timing';
import { indexWithMiniSearch } from './minisearch';
import { build, msPerQuestion, multiplied, walk, wholeRun, type Workload } from './workload';

/** What was timed, ours and theirs in milliseconds, and what theirs is. */
export type Race = [work: string, oursMs: number, theirsMs: number, against: string];

const PROCESS_QUESTIONS = 3000;
/** The slower methods are timed on this many, and so is what they are compared with. */
const FEW_QUESTIONS = 100;
const keptAlive: unknown[] = [];

/** Each round of runs gets a new graph, so it pays for the links that it is first to need. */
export function raceRuns({ records, warmUp, timed }: Workload, rounds: number): Race[] {
  const documents = [...multiplied(records, 1)];
  const index = indexWithMiniSearch(records);
  const pageRank = new PageRank(build(documents));
  const few = timed.slice(0, FEW_QUESTIONS);
  const onNewGraph = (
    questions: typeof timed,
    ask: (graph: CaseGraph, question: string) => unknown,
  ): number => {
    const graph = build(documents);
    globalThis.gc?.();
    return msPerQuestion(questions, (question) => ask(graph, question));
  };
  const race = (count: number, many: typeof timed, some: typeof timed): Record<string, number> =>
    interleaved(count, {
      run: () => onNewGraph(many, wholeRun),
      miniSearch: () => msPerQuestion(many, (question) => index.search(question)),
      runOnFew: () => onNewGraph(some, wholeRun),
      miniSearchOnFew: () => msPerQuestion(some, (question) => index.search(question)),
      pageRank: () => msPerQuestion(some, (question) => pageRank.rank(question)),
      explained: () => onNewGraph(some, (graph, question) => walk(graph, question).result()),
    });
  race(2, warmUp, warmUp.slice(0, FEW_QUESTIONS));
  const ms = race(rounds, timed, few);
  return [
    ['A run, with receipts', ms.run, ms.miniSearch, 'a MiniSearch query'],
    [`The same, on the first ${few.length} questions`, ms.runOnFew, ms.pageRank, 'personalised PageRank'],
    ['Those, with corridors and copies spelled out', ms.explained, ms.miniSearchOnFew, 'a MiniSearch query'],
  ];
}

/**
 * One index of each kind stays alive, as in a server. Otherwise the collection between rounds throws away
 * the compiled code with the last object that it served, and each round times the compiler again.
 */
export function raceBuilds({ records }: Workload, rounds: number): Race[] {
  const documents = [...multiplied(records, 1)];
  const builder = new GraphBuilder();
  keptAlive.push(builder, builder.build(documents.map(buildSegment)), indexWithMiniSearch(records));
  const deriveEveryLink = (graph: CaseGraph): unknown => times(graph.fragmentCount, (at) => graph.edges(at));
  const ms = interleaved(rounds, {
    ready: () => cpuMs(() => build(documents)),
    linked: () => cpuMs(() => deriveEveryLink(build(documents))),
    miniSearch: () => cpuMs(() => indexWithMiniSearch(records)),
  });
  return [
    ['Building, ready to search', ms.ready, ms.miniSearch, "MiniSearch's indexing"],
    ['Building, and deriving every link', ms.linked, ms.miniSearch, "MiniSearch's indexing"],
  ];
}

/** By the clock, from start to exit. A set with fewer questions is asked them again; no result is cached. */
export function raceProcesses({ records, warmUp, timed }: Workload, rounds: number): Race[] {
  const all = [...warmUp, ...timed];
  const queries = times(PROCESS_QUESTIONS, (index) => ({
    id: `q${index}`,
    text: all[index % all.length].text,
  }));
  const ms = withBeirFiles(records, queries, (files) =>
    interleaved(rounds, {
      trec: () => wallMs(() => trailsSearch(files)),
      json: () => wallMs(() => trailsSearch(files, '1', 'json')),
      miniSearch: () =>
        wallMs(() => runNode([join(__dirname, 'minisearch.js'), files.corpus, files.queries])),
    }),
  );
  return [
    [`trails search, ${PROCESS_QUESTIONS} questions, as TREC`, ms.trec, ms.miniSearch, 'a MiniSearch script'],
    ['The same with --json: whole results', ms.json, ms.miniSearch, 'a MiniSearch script'],
  ];
}

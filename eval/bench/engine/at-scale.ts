import { buildSegment, type CaseGraph, documentId, GraphBuilder, type Segment } from '@trails/graph';
import { mean, median } from 'simple-statistics';
import { runNode } from '../../methods/command-line';
import { times } from '../../random';
import { cpuMs } from '../timing';
import { build, loadWorkload, msPerQuestion, multiplied, wholeRun, type Workload } from './workload';

export interface ScalePoint {
  fragmentCount: number;
  buildMs: number;
  runMs: number;
  peakMegabytes: number;
  /** The next version with one more document: the median, the mean, and the median until its first run has ended. */
  addMs: number;
  meanAddMs: number;
  addAndRunMs: number;
}

/** The heap is capped at Node's default for a small machine, so a size that does not fit fails rather than borrows. */
const HEAP_MEGABYTES = 2048;
const ADDED_DOCUMENTS = 30;
export const FRAGMENTS_PER_ADDED = 20;

/** In a process of its own, so that the peak of memory is this size's alone. */
export function measureScale(folder: string | undefined, size: number): ScalePoint {
  const flags = ['--expose-gc', `--max-old-space-size=${HEAP_MEGABYTES}`];
  return JSON.parse(runNode([...flags, __filename, String(size), ...(folder ? [folder] : [])])) as ScalePoint;
}

function warmCompiler({ records, warmUp }: Workload): void {
  for (let round = 0; round < 3; round++) {
    const graph = build(multiplied(records, 1));
    for (const { text } of warmUp) wholeRun(graph, text);
  }
}

function measureHere(workload: Workload, size: number): ScalePoint {
  warmCompiler(workload);
  // The added documents are held out, so that they bring names and words of their own.
  const heldOut = workload.records.slice(-ADDED_DOCUMENTS * FRAGMENTS_PER_ADDED);
  const records = workload.records.slice(0, -heldOut.length).slice(0, size);
  const [builder, segments] = [new GraphBuilder(), [] as Segment[]];
  let graph!: CaseGraph;
  let buildMs = 0;
  // Making up the copies is no part of building.
  for (const document of multiplied(records, Math.ceil(size / records.length))) {
    buildMs += cpuMs(() => segments.push(buildSegment(document)));
  }
  buildMs += cpuMs(() => (graph = builder.build(segments)));
  const { fragmentCount } = graph;
  globalThis.gc?.();
  const runMs = msPerQuestion(workload.timed, (question) => wholeRun(graph, question));

  const [{ passages }] = multiplied(heldOut, 1);
  const additions = times(ADDED_DOCUMENTS, (at) => {
    const own = passages.slice(at * FRAGMENTS_PER_ADDED, (at + 1) * FRAGMENTS_PER_ADDED);
    const id = documentId(Buffer.from(own[0].text));
    const addMs = cpuMs(() => {
      segments.push(buildSegment({ id, passages: own }));
      graph = builder.build(segments);
    });
    return { addMs, runMs: cpuMs(() => wholeRun(graph, workload.timed[at % workload.timed.length].text)) };
  });
  return {
    fragmentCount,
    buildMs,
    runMs,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    addMs: median(additions.map(({ addMs }) => addMs)),
    meanAddMs: mean(additions.map(({ addMs }) => addMs)),
    addAndRunMs: median(additions.map((each) => each.addMs + each.runMs)),
  };
}

if (require.main === module) {
  const [size, folder] = process.argv.slice(2);
  void loadWorkload(folder).then((workload) =>
    console.log(JSON.stringify(measureHere(workload, Number(size)))),
  );
}

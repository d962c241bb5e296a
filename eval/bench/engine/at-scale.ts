import { buildGraph, buildSegment, type CaseGraph, type Segment } from '@trails/graph';
import { runNode } from '../../methods/command-line';
import { cpuMs } from '../timing';
import { build, loadWorkload, msPerQuestion, multiplied, wholeRun, type Workload } from './workload';

export interface ScalePoint {
  factor: number;
  fragmentCount: number;
  buildMs: number;
  runMs: number;
  peakMegabytes: number;
}

/** The heap is capped, so a size that does not fit fails rather than borrows. */
const HEAP_MEGABYTES = 3072;

/** In a process of its own, so that the peak of memory is this size's alone. */
export function measureScale(folder: string | undefined, factor: number): ScalePoint {
  const flags = ['--expose-gc', `--max-old-space-size=${HEAP_MEGABYTES}`];
  return JSON.parse(
    runNode([...flags, __filename, String(factor), ...(folder ? [folder] : [])]),
  ) as ScalePoint;
}

function warmCompiler({ records, warmUp }: Workload): void {
  for (let round = 0; round < 3; round++) {
    const graph = build(multiplied(records, 1));
    for (const { text } of warmUp) wholeRun(graph, text);
  }
}

function measureHere(workload: Workload, factor: number): ScalePoint {
  warmCompiler(workload);
  const segments: Segment[] = [];
  let graph!: CaseGraph;
  let buildMs = 0;
  // Making up the copies is no part of building.
  for (const document of multiplied(workload.records, factor)) {
    buildMs += cpuMs(() => segments.push(buildSegment(document)));
  }
  buildMs += cpuMs(() => (graph = buildGraph(segments)));
  globalThis.gc?.();
  const runMs = msPerQuestion(workload.timed, (question) => wholeRun(graph, question));
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  return { factor, fragmentCount: graph.fragmentCount, buildMs, runMs, peakMegabytes };
}

if (require.main === module) {
  const [factor, folder] = process.argv.slice(2);
  void loadWorkload(folder).then((workload) =>
    console.log(JSON.stringify(measureHere(workload, Number(factor)))),
  );
}

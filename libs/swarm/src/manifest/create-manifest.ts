import type { RunRequest } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { FITTED_WEIGHTS, hashOfWeights } from '../scoring/weights';
import { admissionFor } from '../terrain/admission';
import { ENGINE_VERSION, RunRequestError, type Manifest } from './manifest';
import { DEFAULT_PARAMETERS, DEFAULT_TICKS, type Parameters } from './parameters';
import { pinScope } from './pin-scope';
import { weighCues } from './weigh-cues';

export function createManifest(
  graph: CaseGraph,
  request: RunRequest,
  overrides?: Partial<Parameters>,
): Manifest {
  const parameters = { ...DEFAULT_PARAMETERS, ...overrides };
  const suppressed = [...new Set(request.suppressed)].sort();
  const start = request.start ?? null;
  for (const id of start === null ? suppressed : [start, ...suppressed]) {
    if (graph.indexOf(id) < 0) throw new RunRequestError(`The evidence has no fragment "${id}".`);
  }
  if (request.scope?.from && request.scope.to && request.scope.from > request.scope.to) {
    throw new RunRequestError('The last day of the run comes before its first.');
  }
  const manifest = {
    engineVersion: ENGINE_VERSION,
    graphHash: graph.hash,
    parameters,
    weightsHash: hashOfWeights(FITTED_WEIGHTS),
    seed: request.seed,
    ticks: request.ticks ?? DEFAULT_TICKS,
    question: request.question,
    ...weighCues(graph, request.question, request.framings),
    start,
    suppressed,
    ...(request.scope && { scope: pinScope(graph, request.scope) }),
  };
  if (start !== null && admissionFor(graph, manifest)?.(graph.indexOf(start)) === false) {
    throw new RunRequestError(
      `The run cannot start at fragment "${start}": it is suppressed or out of scope.`,
    );
  }
  return manifest;
}

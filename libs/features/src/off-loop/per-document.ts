import type { CaseGraph, Segment } from '@trails/graph';
import type { Work } from './turns';

/** A document's fragments are numbered from `first` up to `end`. */
export interface DocumentRange {
  segment: Segment;
  first: number;
  end: number;
}

/**
 * For a pass whose outcome depends on one document at a time. After an upload or a correction, only the documents
 * that changed are read again. Outcomes must count fragments from the document's start, since numbers shift.
 */
export function oncePerDocument<Outcome>(
  read: (graph: CaseGraph, range: DocumentRange) => Work<Outcome>,
): (graph: CaseGraph, at: number) => Work<Outcome> {
  const known = new WeakMap<Segment, { corrections: string; outcome: Outcome }>();
  return function* (graph, at) {
    const { segments, firsts, correct } = graph.fragments;
    const segment = segments[at];
    const { date, source } = correct(segment.documentId, { date: 'own', source: 'own' });
    const corrections = `${date} ${source}`;
    const earlier = known.get(segment);
    if (earlier?.corrections === corrections) return earlier.outcome;
    const outcome = yield* read(graph, { segment, first: firsts[at], end: firsts[at + 1] });
    known.set(segment, { corrections, outcome });
    return outcome;
  };
}

import type { Facet, FacetValue } from '@trails/contracts';
import { exactFilter } from '../query';
import type { Steps } from '../building/steps';
import { compareText } from '../canonical-json';
import type { CaseGraph } from '../case-graph';
import { BETWEEN_VALUES, type Column, detailsOf } from './details';
import { type DocumentNames, extensionOf } from './file-filters';

const VALUES_PER_FACET = 12;
const MOST_PERIODS = 40;

type Counts = Map<string, number>;

/** How many hits have each value, where a hit's number stands for none, one or several values. */
function countValues(
  hits: Int32Array,
  numbers: Int32Array,
  size: number,
  valuesOf: (at: number) => readonly string[],
): Counts {
  const [byNumber, counts] = [new Int32Array(size), new Map<string, number>()];
  for (let at = 0; at < hits.length; at++) byNumber[numbers[hits[at]]]++;
  for (let number = 0; number < size; number++) {
    if (byNumber[number] === 0) continue;
    for (const value of valuesOf(number))
      if (value) counts.set(value, (counts.get(value) ?? 0) + byNumber[number]);
  }
  return counts;
}

function countColumn(hits: Int32Array, { numbers, values }: Column): Counts {
  return countValues(hits, numbers, values.length, (at) => [values[at]]);
}

function commonest(counts: Counts, limit: number): [string, number][] {
  const least = new Int32Array([...counts.values()]).sort().at(-limit) ?? 0;
  const kept: [string, number][] = [];
  for (const entry of counts) if (entry[1] >= least) kept.push(entry);
  return kept.sort((left, right) => right[1] - left[1] || compareText(left[0], right[0])).slice(0, limit);
}

function facetOf(field: Exclude<Facet['field'], 'date'>, counts: Counts): Facet {
  const values = commonest(counts, VALUES_PER_FACET).map(([value, count]): FacetValue => {
    return { value, count, filter: field === 'type' ? `type:${value}` : exactFilter(field, value) };
  });
  return { field, values, valueCount: counts.size };
}

/** By the coarsest of year, month and day that tells the hits apart, in the order of time. */
function dateFacet(hits: Int32Array, columns: Column[]): Facet {
  let periods: Counts = new Map();
  for (const column of columns) {
    const finer = periods.size > 1 ? periods : countColumn(hits, column);
    if (finer.size > 0) periods = finer;
  }
  const values = commonest(periods, MOST_PERIODS)
    .sort(([left], [right]) => compareText(left, right))
    .map(([value, count]) => ({ value, count, filter: `date:${value}` }));
  return { field: 'date', values, valueCount: periods.size };
}

/** The commonest sources, recipients, types, files and dates of some hits. A value's filter keeps just its hits. */
export function* facetsOf(graph: CaseGraph, found: readonly number[], names: DocumentNames): Steps<Facet[]> {
  const hits = new Int32Array(found);
  const { source, recipients, periods } = yield* detailsOf(graph, hits);
  const { segments, segmentOf } = graph.fragments;
  const files = countValues(
    hits,
    segmentOf,
    segments.length,
    (at) => names.get(segments[at].documentId) ?? [],
  );
  const typesOf = (at: number): string[] => {
    const types = names.get(segments[at].documentId)?.map(extensionOf) ?? [];
    return types.length > 1 ? [...new Set(types)] : types;
  };
  const recipientsOf = (at: number): string[] => [...new Set(recipients.values[at].split(BETWEEN_VALUES))];
  const facets = [facetOf('source', countColumn(hits, source)), dateFacet(hits, periods)];
  yield;
  facets.push(facetOf('to', countValues(hits, recipients.numbers, recipients.values.length, recipientsOf)));
  yield;
  facets.push(
    facetOf('type', countValues(hits, segmentOf, segments.length, typesOf)),
    facetOf('file', files),
  );
  return facets.filter(({ values }) => values.length > 0);
}

import type { CitedFragment } from '@trails/contracts';
import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import { capitalise } from '../ui/format';
import { labelClusters } from './cluster-labels';
import type { MapGraph } from './types';

export interface Grouping {
  label: string;
  filed: boolean;
  members: CitedFragment[];
}

const SMALLEST_CLUSTER = 3;
const SAME_DOCUMENT_WEIGHT = 0.3;

function communities({ fragments, links }: MapGraph): Record<string, number> {
  const graph = new UndirectedGraph();
  const join = (from: string, to: string, weight: number): void => {
    if (from === to || !graph.hasNode(from) || !graph.hasNode(to)) return;
    graph.updateEdge(from, to, (edge) => ({ weight: Number(edge.weight ?? 0) + weight }));
  };
  const lastOfDocument = new Map<string, string>();
  for (const { id, documentId, locator, key } of fragments) {
    graph.addNode(id);
    // Rows of one table have nothing in common but their file.
    if (locator.row !== undefined || key !== undefined) continue;
    join(lastOfDocument.get(documentId) ?? id, id, SAME_DOCUMENT_WEIGHT);
    lastOfDocument.set(documentId, id);
  }
  for (const { from, to, strength } of links) join(from, to, strength + 0.01);
  return louvain(graph, { randomWalk: false, resolution: 0.8 });
}

function groupBy(fragments: CitedFragment[], keyOf: (fragment: CitedFragment) => unknown): CitedFragment[][] {
  const groups = new Map<unknown, CitedFragment[]>();
  for (const fragment of fragments) {
    const key = keyOf(fragment);
    if (!groups.get(key)?.push(fragment)) groups.set(key, [fragment]);
  }
  return [...groups.values()].sort((left, right) => right.length - left.length);
}

/** Groups fragments by the topic that they are filed under, and the rest by how they link. */
export function findClusters({ fragments, links }: MapGraph): Grouping[] {
  const filed = groupBy(
    fragments.filter(({ topic }) => topic),
    ({ topic }) => topic,
  );
  const unfiled = fragments.filter(({ topic }) => !topic);
  const communityOf = communities({ fragments: unfiled, links });
  const linked = groupBy(unfiled, ({ id }) => communityOf[id]);
  const loose = linked.filter((members) => members.length < SMALLEST_CLUSTER).flat();
  const clusters = linked.filter((members) => members.length >= SMALLEST_CLUSTER);
  const labels = labelClusters(clusters);
  return [
    ...filed.map((members) => ({ label: capitalise(members[0].topic ?? ''), filed: true, members })),
    ...clusters.map((members, index) => ({ label: labels[index], filed: false, members })),
    ...(loose.length > 0 ? [{ label: '', filed: false, members: loose }] : []),
  ];
}

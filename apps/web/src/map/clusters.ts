import type { CitedFragment } from '@trails/contracts';
import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import { valuesOf } from '../evidence/citation';
import { capitalise, shorten } from '../ui/format';
import type { MapGraph } from './types';

export interface Grouping {
  label: string;
  filed: boolean;
  members: CitedFragment[];
}

const SMALLEST_CLUSTER = 3;
const TEXT_SAMPLED = 600;
const SAME_DOCUMENT_WEIGHT = 0.3;
// One capitalised word is a name only in the middle of a sentence; several are one anywhere.
const NAME =
  /\p{Lu}[\p{L}-]{2,}(?:[ .](?:of |de |van )?\p{Lu}[\p{L}-]+){1,2}|(?<=\p{Ll} )\p{Lu}[\p{L}-]{2,}/gu;
const WORD = /(?<!\p{L})[\p{Ll}\p{Lo}]{6,}/gu;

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

/** How many of the fragments hold each name and each longer word. */
function tally(fragments: CitedFragment[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const fragment of fragments) {
    const text = valuesOf(fragment).slice(0, TEXT_SAMPLED);
    // In a headline of capitals, every word looks like a name.
    const names = (text.replace(/(\p{Lu}{2,}\W+){3,}/gu, '. ').match(NAME) ?? []).map((name) =>
      name.replace(/^(The|This) /, '').replaceAll('.', ' '),
    );
    for (const phrase of new Set([...names, ...(text.match(WORD) ?? [])])) {
      counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
    }
  }
  return counts;
}

/** The phrase that is most common inside a cluster and least common outside it. Names come first. */
function guessLabel(members: CitedFragment[], overall: Map<string, number>, taken: Set<string>): string {
  let best = { phrase: '', score: 0 };
  for (const [phrase, inside] of tally(members)) {
    if (inside < 2 || taken.has(phrase)) continue;
    const weight = phrase.includes(' ') ? 3 : /^\p{Lu}/u.test(phrase) ? 1.5 : 0.3;
    const score = (weight * inside * inside) / (overall.get(phrase) ?? inside);
    if (score > best.score) best = { phrase, score };
  }
  taken.add(best.phrase);
  return shorten(best.phrase, 28);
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
  const overall = tally(unfiled);
  const taken = new Set<string>();
  return [
    ...filed.map((members) => ({ label: capitalise(members[0].topic ?? ''), filed: true, members })),
    ...linked
      .filter((members) => members.length >= SMALLEST_CLUSTER)
      .map((members) => ({ label: guessLabel(members, overall, taken), filed: false, members })),
    ...(loose.length > 0 ? [{ label: '', filed: false, members: loose }] : []),
  ];
}

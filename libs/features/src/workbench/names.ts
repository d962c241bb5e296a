import type { KnownName } from '@trails/contracts';
import { type CaseGraph, columnsIn, columnsOf, nameKey, WEIGHT_BITS } from '@trails/graph';

const RELATED_NAMES = 16;
const ECHO_OVERLAP = 0.9;
const ECHO_SHARE = 0.7;
const FULL_NAME_WORDS = 2.4;
const MENTIONS_SAMPLED = 5000;
const namesByGraph = new WeakMap<CaseGraph, number[]>();

/** Fragments that are about the name come before those that only mention it. */
export const mentionsOf = (graph: CaseGraph, name: number): number[] =>
  columnsIn(graph.names.postings.holders(name));
export const namesIn = (graph: CaseGraph, fragment: number): number[] =>
  columnsOf(graph.names.postings.byFragment, fragment);

function mostlyBeside(graph: CaseGraph, name: number, other: number): boolean {
  const mentions = mentionsOf(graph, name);
  const others = new Set(mentionsOf(graph, other));
  return mentions.filter((fragment) => others.has(fragment)).length >= ECHO_OVERLAP * mentions.length;
}

/**
 * "Ferro" and `inga.ferro@example.org` echo "Inga Ferro" where they stand in much the same fragments.
 * They still link; lists show the form that is nearest to a full name.
 */
export function isEcho(graph: CaseGraph, name: number): boolean {
  const { postings } = graph.names;
  const frequency = postings.frequency(name);
  if (frequency < 2) return false;
  const wordsOf = (each: number): string[] =>
    graph.names
      .spell(each)
      .toLowerCase()
      .split(/[^\p{L}\p{N}]+/u);
  const oddness = ({ length }: string[]): number => Math.abs(length - FULL_NAME_WORDS);
  return namesIn(graph, postings.holders(name)[frequency - 1] >> WEIGHT_BITS).some((other) => {
    const share = postings.frequency(other) / frequency;
    if (share < ECHO_SHARE || share > 1 / ECHO_SHARE) return false;
    const [own, theirs] = [wordsOf(name), wordsOf(other)];
    const nested = own.every((word) => theirs.includes(word)) || theirs.every((word) => own.includes(word));
    return nested && oddness(theirs) < oddness(own) && mostlyBeside(graph, name, other);
  });
}

/** Unlike the names' numbers, this order is the same in every process. */
function inReadingOrder({ names: { postings }, fragmentCount }: CaseGraph): number[] {
  const { starts, ends, cells } = postings.byFragment;
  const seen = new Uint8Array(postings.keyCount);
  const names: number[] = [];
  for (let fragment = 0; fragment < fragmentCount; fragment++) {
    for (let at = starts[fragment]; at < ends[fragment]; at++) {
      const name = cells[at] >> WEIGHT_BITS;
      if (seen[name] === 0) names.push(name);
      seen[name] = 1;
    }
  }
  return names;
}

export function commonestNames(graph: CaseGraph): number[] {
  const { postings } = graph.names;
  const names =
    namesByGraph.get(graph) ??
    inReadingOrder(graph)
      .filter((name) => !isEcho(graph, name))
      .sort((left, right) => postings.frequency(right) - postings.frequency(left));
  namesByGraph.set(graph, names);
  return names;
}

/** The name with this spelling, or with an alias so spelled. `via` picks among namesakes. */
export function findName(graph: CaseGraph, spelling: string, via?: string): number | undefined {
  const fragment = via === undefined ? -1 : graph.indexOf(via);
  if (fragment >= 0) return namesIn(graph, fragment).find((name) => graph.names.spell(name) === spelling);
  return graph.probe({ kind: 'name', key: nameKey(spelling) })?.key;
}

export function describeName(graph: CaseGraph, name: number): KnownName {
  const spelling = graph.names.spell(name);
  const via = findName(graph, spelling) === name ? null : graph.fragments.id(mentionsOf(graph, name)[0]);
  return { name: spelling, fragmentCount: graph.names.postings.frequency(name), via };
}

/** Names that share the most fragments with `name`, allowing for how common they are anyway. */
export function relatedNames(graph: CaseGraph, name: number): number[] {
  const shared = new Map<number, number>();
  for (const fragment of mentionsOf(graph, name).slice(0, MENTIONS_SAMPLED)) {
    for (const other of namesIn(graph, fragment)) shared.set(other, (shared.get(other) ?? 0) + 1);
  }
  const { postings } = graph.names;
  const spelling = graph.names.spell(name);
  const closeness = (other: number): number => (shared.get(other) ?? 0) * postings.rarity(other);
  return [...shared.keys()]
    .filter((other) => !spelling.includes(graph.names.spell(other)) && !isEcho(graph, other))
    .sort((left, right) => closeness(right) - closeness(left))
    .slice(0, RELATED_NAMES);
}

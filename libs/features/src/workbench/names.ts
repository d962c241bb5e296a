import type { KnownName } from '@trails/contracts';
import {
  type CaseGraph,
  columnsIn,
  columnsOf,
  isPiece,
  MAX_WEIGHT,
  nameKey,
  WEIGHT_BITS,
} from '@trails/graph';
import { FRAGMENTS_PER_STEP, oncePerGraph, type Work } from '../off-loop';

const RELATED_NAMES = 16;
const ECHO = { sampled: 20, share: 0.8 };
const MIN_WHOLE_SHARE = 0.2;
/** Further down the list of a large case, nobody reads on. */
const CHECKED_FOR_ECHOES = 5000;
const MENTIONS_SAMPLED = 5000;

/** Fragments that are about the name come before those that only mention it. */
export const mentionsOf = (graph: CaseGraph, name: number): number[] =>
  columnsIn(graph.names.postings.holders(name));
export const namesIn = (graph: CaseGraph, fragment: number): number[] =>
  columnsOf(graph.names.postings.byFragment, fragment);

/**
 * "Ferro" is an echo where it nearly always stands beside a fuller name, such as "Inga Ferro" or "Ugo Ferro".
 * It still links, but lists show the fuller names.
 */
export function isEcho(graph: CaseGraph, name: number): boolean {
  const holders = graph.names.postings.holders(name);
  if (holders.length < 2) return false;
  const isFuller = (other: number): boolean => graph.names.dictionary.isShortFormOf(name, other);
  const stride = Math.ceil(holders.length / ECHO.sampled);
  const sampled = holders.filter((_, at) => at % stride === 0);
  const echoes = sampled.filter((cell) => namesIn(graph, cell >> WEIGHT_BITS).some(isFuller));
  return echoes.length >= ECHO.share * sampled.length;
}

/** The names that are not mostly pieces of longer ones, in reading order: their numbers differ between processes. */
function* wholeNames({ names: { postings }, fragmentCount }: CaseGraph): Work<number[]> {
  const { starts, ends, cells } = postings.byFragment;
  const wholeCounts = new Int32Array(postings.keyCount);
  const names: number[] = [];
  for (let fragment = 0; fragment < fragmentCount; fragment++) {
    if (fragment % FRAGMENTS_PER_STEP === 0) yield;
    for (let at = starts[fragment]; at < ends[fragment]; at++) {
      const name = cells[at] >> WEIGHT_BITS;
      if (!isPiece(cells[at] & MAX_WEIGHT) && wholeCounts[name]++ === 0) names.push(name);
    }
  }
  return names.filter((name) => wholeCounts[name] >= MIN_WHOLE_SHARE * postings.frequency(name));
}

export const commonestNames = oncePerGraph(function* (graph): Work<number[]> {
  // A large case has millions of names and few distinct frequencies, so they are grouped and not compared.
  const byFrequency = new Map<number, number[]>();
  for (const name of yield* wholeNames(graph)) {
    const frequency = graph.names.postings.frequency(name);
    if (!byFrequency.get(frequency)?.push(name)) byFrequency.set(frequency, [name]);
  }
  const ranked = [...byFrequency].sort(([left], [right]) => right - left).flatMap(([, group]) => group);
  const checked: number[] = [];
  for (const name of ranked.slice(0, CHECKED_FOR_ECHOES)) {
    if (!isEcho(graph, name)) checked.push(name);
    yield;
  }
  return checked.concat(ranked.slice(CHECKED_FOR_ECHOES));
});

/** Those of the names that have what was typed, without regard to case or accents. */
export function namesHolding(graph: CaseGraph, names: number[], typed: string): number[] {
  return graph.names.dictionary.holding(names, nameKey(typed));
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

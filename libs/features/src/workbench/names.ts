import type { KnownName } from '@trails/contracts';
import {
  type CaseGraph,
  columnsIn,
  columnsOf,
  isPiece,
  MAX_WEIGHT,
  nameKey,
  WEIGHT_BITS,
  wordOf,
} from '@trails/graph';
import { FRAGMENTS_PER_STEP, oncePerGraph, type Work } from '../off-loop';

const RELATED_NAMES = 16;
const ECHO = { sampled: 20, share: 0.8 };
const MIN_WHOLE_SHARE = 0.2;
/** Further down the list of a large case, nobody reads on. */
const CHECKED_FOR_ECHOES = 5000;
const RELATED_COMPARED = 400;
const LONG_ROW = 64;
const NAMES_PER_WORD = 8;

/** Fragments that are about the name come before those that only mention it. */
export const mentionsOf = (graph: CaseGraph, name: number): number[] =>
  columnsIn(graph.names.postings.holders(name));
export const namesIn = (graph: CaseGraph, fragment: number): number[] =>
  columnsOf(graph.names.postings.byFragment, fragment);

/** Makes what gives those of a fragment's names that may be fuller forms of a name. A long row is indexed by word. */
function* fullerNamesIn(graph: CaseGraph, fragment: number): Work<(name: number) => number[]> {
  const { dictionary } = graph.names;
  const names = namesIn(graph, fragment);
  if (names.length <= LONG_ROW) return () => names;
  const byWord = new Map<number, number[]>();
  for (const [at, name] of names.entries()) {
    for (const word of dictionary.wordCount(name) > 1 ? dictionary.tokensOf(name).map(wordOf) : []) {
      const known = byWord.get(word) ?? [];
      if (known.length < NAMES_PER_WORD) byWord.set(word, [...known, name]);
    }
    if (at % FRAGMENTS_PER_STEP === 0) yield;
  }
  return (name) => Array.from(dictionary.tokensOf(name), (token) => byWord.get(wordOf(token)) ?? []).flat();
}

/**
 * "Ferro" is an echo where it nearly always stands beside a fuller name, such as "Inga Ferro" or "Ugo Ferro".
 * It still links, but lists show the fuller names.
 */
export function* withoutEchoes(graph: CaseGraph, names: number[], most = Infinity): Work<number[]> {
  const { dictionary, postings } = graph.names;
  const echoes = new Int32Array(names.length);
  // By fragment, so that each long one is indexed once.
  const checks = new Map<number, number[]>();
  const sampleSizes = new Int32Array(names.length);
  for (const [at, name] of names.slice(0, most).entries()) {
    const holders = postings.holders(name);
    const stride = Math.ceil(holders.length / ECHO.sampled);
    for (let place = 0; holders.length > 1 && place < holders.length; place += stride, sampleSizes[at]++) {
      const fragment = holders[place] >> WEIGHT_BITS;
      if (!checks.get(fragment)?.push(at)) checks.set(fragment, [at]);
    }
    yield;
  }
  for (const [fragment, places] of checks) {
    const around = yield* fullerNamesIn(graph, fragment);
    for (const at of places) {
      if (around(names[at]).some((other) => dictionary.isShortFormOf(names[at], other))) echoes[at]++;
      yield;
    }
  }
  return names.filter((_, at) => sampleSizes[at] === 0 || echoes[at] < ECHO.share * sampleSizes[at]);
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
  return yield* withoutEchoes(graph, ranked, CHECKED_FOR_ECHOES);
});

/** Those of the names that have what was typed, without regard to case or accents. */
export function namesHolding(graph: CaseGraph, names: number[], typed: string): number[] {
  return graph.names.dictionary.holding(names, nameKey(typed));
}

/** The name with this spelling, or with an alias so spelled. `via` picks among namesakes. */
export function findName(graph: CaseGraph, spelling: string, via?: string): number | undefined {
  const fragment = via === undefined ? -1 : graph.indexOf(via);
  const key = nameKey(spelling);
  if (fragment < 0) return graph.probe({ kind: 'name', key })?.key;
  return namesIn(graph, fragment).find((name) => graph.names.dictionary.keyOf(name) === key);
}

export function describeName(graph: CaseGraph, name: number): KnownName {
  const spelling = graph.names.spell(name);
  const via = findName(graph, spelling) === name ? null : graph.fragments.id(mentionsOf(graph, name)[0]);
  return { name: spelling, fragmentCount: graph.names.postings.frequency(name), via };
}

/** Names that share the most fragments with `name`, allowing for how common they are anyway. */
export function* relatedNames(graph: CaseGraph, name: number): Work<{ name: number; sharedCount: number }[]> {
  const shared = new Map<number, number>();
  for (const fragment of mentionsOf(graph, name)) {
    for (const [at, other] of namesIn(graph, fragment).entries()) {
      shared.set(other, (shared.get(other) ?? 0) + 1);
      if (at % FRAGMENTS_PER_STEP === 0) yield;
    }
  }
  const { postings } = graph.names;
  const spelling = graph.names.spell(name);
  const closest = Array.from(shared, ([other, count]) => ({
    other,
    closeness: count * postings.rarity(other),
  }))
    .sort((left, right) => right.closeness - left.closeness)
    .slice(0, RELATED_COMPARED)
    .map(({ other }) => other);
  const related: number[] = [];
  for (const other of yield* withoutEchoes(graph, closest)) {
    if (related.length < RELATED_NAMES && !spelling.includes(graph.names.spell(other))) related.push(other);
    yield;
  }
  return related.map((other) => ({ name: other, sharedCount: shared.get(other)! }));
}

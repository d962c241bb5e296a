import type { CitedFragment } from '@trails/contracts';
import { baseName, calm, valuesOf } from '../evidence/citation';
import { shorten } from '../ui/format';
import { hasArrived } from './merge-graphs';

const TEXT_SAMPLED = 600;
const FRAGMENTS_SAMPLED = 80;
const LABEL_LENGTH = 40;
/** A name or word that fewer of a cluster's fragments hold says little of the cluster. */
const LEAST_SHARE = 0.15;
/** How good a label each kind of phrase makes, and how many fragments must hold it. */
const KINDS = {
  fullName: { weight: 3, least: 2 },
  title: { weight: 2, least: 1 },
  document: { weight: 1.5, least: 2 },
  name: { weight: 1.5, least: 10 },
  word: { weight: 0.05, least: 3 },
};
type Kind = keyof typeof KINDS;

const CAPITALISED =
  /(?<![\p{L}-])\p{Lu}\p{L}+(?:-\p{L}+)*(?:[ .](?:of |de |van )?\p{Lu}\p{L}+(?:-\p{L}+)*)*/gu;
const LOWER_CASE = /(?<![\p{L}@.-])[\p{Ll}\p{Lo}]+/gu;
/** Capitalised in English, though they name nothing. */
const CALENDAR_WORDS = [{ weekday: 'long' } as const, { month: 'long' } as const].flatMap((part) =>
  Array.from({ length: 12 }, (_, index) =>
    new Date(2001, index, 1).toLocaleDateString('en', part).toLowerCase(),
  ),
);
const LONG_WORD = 6;
const LONGEST_NAME_WORDS = 4;

interface Sample {
  fragment: CitedFragment;
  text: string;
  words: string[];
}

function sample(members: CitedFragment[]): Sample[] {
  const stride = Math.ceil(members.length / FRAGMENTS_SAMPLED);
  return members
    .filter((_, index) => index % stride === 0)
    .map((fragment) => {
      const text = hasArrived(fragment) ? valuesOf(fragment).slice(0, TEXT_SAMPLED) : '';
      return { fragment, text, words: text.match(LOWER_CASE) ?? [] };
    });
}

/** Capitals make a name only in running text or a table's cell, and only of words that are not also common ones. */
function namesIn({ fragment, text }: Sample, commonWords: Set<string>): string[] {
  const isRow = fragment.locator.row !== undefined;
  const prose = text.split('\n').filter((line) => isRow || /(?: \p{Ll}{3,}\b.*){2}/u.test(line));
  const isCommon = (word: string): boolean => commonWords.has(word.toLowerCase());
  return Array.from(prose.join('\n').matchAll(CAPITALISED)).flatMap(({ 0: run, index, input }) => {
    const words = run.split(isRow ? /[ .]/ : / /);
    if (words.every(isCommon)) return [];
    // "Ann Lee of Skerrow" is Ann Lee; "Bank of Skerrow" is one name.
    const name = words
      .slice(words.findIndex((word) => !isCommon(word)))
      .join(' ')
      .replace(/(?<= \S+) of .*/, '');
    const opensSentence = !/[\p{Ll},] $/u.test(input.slice(index - 2, index));
    return (words.length === 1 && opensSentence) || name.split(' ').length > LONGEST_NAME_WORDS ? [] : name;
  });
}

function phrasesOf(each: Sample, commonWords: Set<string>): Map<string, Kind> {
  const { title, documentName } = each.fragment;
  const phrases = new Map<string, Kind>();
  for (const word of each.words) if (word.length >= LONG_WORD) phrases.set(word, 'word');
  const file = baseName(documentName).replace(/\.\w+$/, '');
  if (/\p{L}{3}/u.test(file)) phrases.set(file.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' '), 'document');
  if (title) phrases.set(calm(title.split(' › ')[0]), 'title');
  for (const name of namesIn(each, commonWords)) phrases.set(name, name.includes(' ') ? 'fullName' : 'name');
  return phrases;
}

function isTypical(kind: Kind, count: number, size: number): boolean {
  return count >= KINDS[kind].least && (kind === 'title' || count >= LEAST_SHARE * size);
}

/** For each cluster, the name, title or file that most of it shares and least of the rest does. No two are alike. */
export function labelClusters(clusters: CitedFragment[][]): string[] {
  const samples = clusters.map(sample);
  const commonWords = new Set([...CALENDAR_WORDS, ...samples.flat().flatMap(({ words }) => words)]);
  const overall = new Map<string, number>();
  const tallies = samples.map((members) => {
    const tally = new Map<string, { count: number; kind: Kind }>();
    for (const [phrase, kind] of members.flatMap((each) => [...phrasesOf(each, commonWords)])) {
      tally.set(phrase, { count: (tally.get(phrase)?.count ?? 0) + 1, kind });
      overall.set(phrase, (overall.get(phrase) ?? 0) + 1);
    }
    return tally;
  });
  const candidates = tallies.flatMap((tally, cluster) =>
    [...tally]
      .filter(([, { count, kind }]) => isTypical(kind, count, samples[cluster].length))
      .map(([phrase, { count, kind }]) => ({
        cluster,
        label: shorten(phrase, LABEL_LENGTH),
        score: (KINDS[kind].weight * count * count) / (overall.get(phrase) ?? count),
      })),
  );
  const labels = clusters.map(() => '');
  for (const { cluster, label } of candidates.sort((left, right) => right.score - left.score)) {
    if (!labels[cluster] && !labels.some((other) => other.toLowerCase() === label.toLowerCase()))
      labels[cluster] = label;
  }
  return labels;
}

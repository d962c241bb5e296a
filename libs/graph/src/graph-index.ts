import { createHash, hash } from 'node:crypto';
import type { GraphEdit } from '@trails/contracts';
import { Corpus } from './corpus';
import type { FragmentTable } from './fragment-table';
import { indexNames, openNames, type NameIndex } from './names/index-names';
import { NameDictionary } from './names/name-dictionary';
import { bytesOf, copyIntegers, frameParts, splitParts, versionOf } from './parts';
import { indexTerms } from './search/index-terms';
import { Postings } from './search/postings';
import { MAX_COLUMNS } from './sparse-rows';
import { learnVocabulary } from './vocabulary';

/** All that takes a pass over the whole case to derive. It can be stored, so that the pass is made once. */
export interface GraphIndex {
  corpus: Corpus;
  names: NameIndex;
  terms: Postings;
}

const INDEX_VERSION = 1;
const MAGIC = 0x58444954;
const CHECKSUM_BYTES = 32;

export function deriveIndex(fragments: FragmentTable, edits: readonly GraphEdit[]): GraphIndex {
  const corpus = new Corpus(fragments, learnVocabulary(fragments.segments));
  if (Math.max(fragments.count, corpus.words.length) >= MAX_COLUMNS) {
    throw new RangeError(`A case holds fewer than ${MAX_COLUMNS} fragments, and as many distinct words.`);
  }
  const names = indexNames(corpus, edits);
  return { corpus, names, terms: indexTerms(corpus, names) };
}

/** The graph's hash, its arrays in the order in which `loadIndex` takes them, its words, and a checksum. */
export function encodeGraphIndex({
  hash: graphHash,
  corpus,
  names,
  terms,
}: GraphIndex & { hash: string }): Uint8Array {
  const { vocabulary } = corpus;
  const arrays = [
    vocabulary.termOfWord,
    vocabulary.segmentWords,
    ...names.dictionary.toArrays(),
    ...names.postings.toArrays(),
    ...[
      names.positions,
      names.splitNames,
      names.subjectCounts,
      names.spreads,
      names.families,
      names.subjects,
    ],
    ...terms.toArrays(),
  ];
  const words = JSON.stringify([corpus.words, [...vocabulary.termNumbers.keys()]]);
  const chunks = [
    ...frameParts(MAGIC, INDEX_VERSION, [Buffer.from(graphHash), ...arrays.map(bytesOf), Buffer.from(words)]),
  ];
  const checksum = chunks.reduce((digest, chunk) => digest.update(chunk), createHash('sha256')).digest();
  return Buffer.concat([...chunks, checksum]);
}

/** Undefined for an index that is damaged, in another format or of another graph: it is only a cache. */
export function loadIndex(
  fragments: FragmentTable,
  graphHash: string,
  bytes: Uint8Array,
): GraphIndex | undefined {
  const content = bytes.subarray(0, -CHECKSUM_BYTES);
  if (versionOf(content, MAGIC) !== INDEX_VERSION) return undefined;
  if (!hash('sha256', content, 'buffer').equals(bytes.subarray(-CHECKSUM_BYTES))) return undefined;
  const [storedHash, ...parts] = splitParts(content);
  if (storedHash.toString() !== graphHash) return undefined;

  const lists = JSON.parse(parts.pop()!.toString()) as string[][];
  const [wordNumbers, termNumbers] = lists.map((keys) => new Map(keys.map((key, number) => [key, number])));
  const next = (): Int32Array => viewIntegers(parts.shift()!);
  const corpus = new Corpus(fragments, {
    wordNumbers,
    termNumbers,
    termOfWord: next(),
    segmentWords: next(),
  });
  const names = {
    dictionary: NameDictionary.fromArrays(corpus, next),
    postings: Postings.fromArrays(next),
    positions: next(),
    splitNames: next(),
    subjectCounts: next(),
    spreads: next(),
    families: next(),
    subjects: next(),
  };
  return { corpus, names: openNames(names), terms: Postings.fromArrays(next) };
}

function viewIntegers(part: Buffer): Int32Array {
  const isAligned = part.byteOffset % 4 === 0;
  return isAligned ? new Int32Array(part.buffer, part.byteOffset, part.length / 4) : copyIntegers(part);
}

import { type CaseGraph, type Steps, withoutPause } from '@trails/graph';
import { cacheKey, remember, type CacheEntry, type Judge, type JudgementCache } from '../cache';
import { readableOf, type Readable } from '../readable';
import type { OnProgress } from '../scorer';
import { CATALOG, type Role } from './catalog';
import type { EncoderInput } from './encoder/encoder';
import type { Inference } from './inference-pool';
import { toBytes, VectorIndex } from './vectors';

/** Two texts to compare, and the documents that they are from. */
export interface Pair {
  texts: [string, string];
  documentIds: string[];
}

export interface Entailment {
  contradiction: number;
  entailment: number;
}

/** Raise it whenever the same weights and texts would give other outputs. */
const ENCODER_VERSION = 1;
/** Vectors are stored in runs of this many fragments of one document. */
const FRAGMENTS_PER_ENTRY = 64;
/** How much embedding is done between two saves, and so the most that a crash can lose. */
const FRAGMENTS_PER_SAVE = 256;
const ENTRIES_PER_READ = 500;

type Batch = Omit<CacheEntry, 'value'> & { texts: string[] };

/** Does long work. A server does it in slices, between its other jobs. */
type Drive = <Result>(steps: Steps<Result>) => Result | Promise<Result>;

const indexes = new WeakMap<CaseGraph, Promise<VectorIndex>>();

/** The three on-device models behind a cache. */
export class LocalModels {
  constructor(
    private readonly inference: Inference,
    private readonly cache: JudgementCache,
    private readonly drive: Drive = withoutPause,
  ) {}

  /** Embeds whatever fragments have not been embedded before, in this or an earlier version of the case. */
  index(graph: CaseGraph, onProgress?: OnProgress): Promise<VectorIndex> {
    const build = (): Promise<VectorIndex> => this.buildIndex(graph, onProgress);
    // Runs that come together share one build. If its own run is cancelled, the next takes it up.
    const index = indexes.get(graph)?.catch(build) ?? build();
    indexes.set(graph, index);
    return index;
  }

  async embed(texts: { text: string; documentIds: string[] }[]): Promise<Int8Array[]> {
    const batches = texts.map(({ text, documentIds }) => this.batchOf([text], documentIds));
    return (await this.embedBatches(batches, false)).flatMap((value) => unpack(value, 1));
  }

  /** For each question and passage, the log-odds that the passage answers the question. */
  async rerank(pairs: Pair[]): Promise<number[]> {
    return (await this.classify('rerank', pairs)).map(([logit]) => logit);
  }

  /** For each passage and claim, the log-odds that it contradicts and that it entails the claim. */
  async entail(pairs: Pair[]): Promise<Entailment[]> {
    return (await this.classify('entail', pairs)).map(([entailment, neutral, contradiction]) => ({
      contradiction: logOdds(contradiction, entailment, neutral),
      entailment: logOdds(entailment, contradiction, neutral),
    }));
  }

  private async buildIndex(graph: CaseGraph, onProgress?: OnProgress): Promise<VectorIndex> {
    const batches = await this.drive(this.batchesOf(graph));
    const stored = await this.read(batches);
    const missing = batches.filter(({ key }) => !stored.has(key));
    const total = countTexts(missing);
    for (let done = 0, next = 0; next < missing.length;) {
      await onProgress?.(done, total);
      const group: Batch[] = [];
      while (next < missing.length && countTexts(group) < FRAGMENTS_PER_SAVE) group.push(missing[next++]);
      const values = await this.embedBatches(group, true);
      group.forEach(({ key }, at) => stored.set(key, values[at]));
      done += countTexts(group);
    }
    return this.drive(indexOf(batches, stored));
  }

  private classify(role: Role, pairs: Pair[]): Promise<number[][]> {
    const items = pairs.map((pair) => ({ ...pair, key: cacheKey(this.cache, judgeOf(role), pair.texts) }));
    return remember(this.cache, items, async (missing) => {
      const outputs = await this.inference.run(
        role,
        missing.map(({ texts }) => texts),
      );
      return outputs.map((logits) => Array.from(logits, (logit) => Math.round(logit * 1000) / 1000));
    });
  }

  private embedBatches(batches: Batch[], bulk: boolean): Promise<string[]> {
    return remember(this.cache, batches, async (missing) => {
      const inputs = missing.flatMap(({ texts }) => texts.map((text): EncoderInput => [text]));
      const vectors = (await this.inference.run('embed', inputs, bulk)).map(
        (vector) => new Uint8Array(toBytes(vector).buffer),
      );
      return missing.map(({ texts }) => Buffer.concat(vectors.splice(0, texts.length)).toString('base64'));
    });
  }

  private async read(batches: Batch[]): Promise<Map<string, unknown>> {
    const stored = new Map<string, unknown>();
    for (let start = 0; start < batches.length; start += ENTRIES_PER_READ) {
      const keys = batches.slice(start, start + ENTRIES_PER_READ).map(({ key }) => key);
      for (const [key, value] of await this.cache.get(keys)) stored.set(key, value);
    }
    return stored;
  }

  private *batchesOf(graph: CaseGraph): Steps<Batch[]> {
    const batches: Batch[] = [];
    const { firsts, segments } = graph.fragments;
    for (const [at, { documentId }] of segments.entries()) {
      for (let start = firsts[at]; start < firsts[at + 1]; start += FRAGMENTS_PER_ENTRY) {
        const length = Math.min(FRAGMENTS_PER_ENTRY, firsts[at + 1] - start);
        const texts = Array.from({ length }, (_, offset) => readableOf(graph, start + offset).text);
        batches.push(this.batchOf(texts, [documentId]));
        yield;
      }
    }
    return batches;
  }

  private batchOf(texts: string[], documentIds: string[]): Batch {
    return { key: cacheKey(this.cache, judgeOf('embed'), texts), documentIds, texts };
  }
}

export function pairOf(question: string, { text, documentId }: Readable): Pair {
  return { texts: [question, text], documentIds: [documentId] };
}

function* indexOf(batches: Batch[], stored: Map<string, unknown>): Steps<VectorIndex> {
  const vectors: Int8Array[] = [];
  for (const { key, texts } of batches) {
    vectors.push(...unpack(stored.get(key) as string, texts.length));
    yield;
  }
  return yield* VectorIndex.of(vectors);
}

function logOdds(logit: number, ...rivals: number[]): number {
  return logit - Math.log(rivals.reduce((sum, rival) => sum + Math.exp(rival), 0));
}

function judgeOf(role: Role): Judge {
  const { name, revision } = CATALOG[role];
  return { provider: 'local', model: `${name}@${revision}`, prompt: `${role}/${ENCODER_VERSION}` };
}

function countTexts(batches: Batch[]): number {
  return batches.reduce((count, { texts }) => count + texts.length, 0);
}

function unpack(value: string, count: number): Int8Array[] {
  const bytes = new Int8Array(Buffer.from(value, 'base64'));
  const width = bytes.length / count;
  return Array.from({ length: count }, (_, at) => bytes.subarray(at * width, (at + 1) * width));
}

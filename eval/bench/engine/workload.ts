import { buildGraph, buildSegment, type CaseGraph, type SourceDocument } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import { K } from '../../scoring/measures';
import { generateSet } from '../../sets/generate-set';
import { loadSet } from '../../sets/load-set';
import { assertDisjoint, type CorpusRecord, DataError, type Query } from '../../sets/question-set';
import { cpuMs } from '../timing';

export interface Workload {
  name: string;
  records: CorpusRecord[];
  /** They warm the compiler, and are never timed. */
  warmUp: Query[];
  timed: Query[];
}

const WARM_UP_SHARE = 0.2;
/** A capitalised word that is used less often than this is a name, and each copy of the corpus gets its own. */
const COMMON_WORD_COUNT = 50;
const CAPITALISED = /\p{Lu}\p{L}+/gu;

export async function loadWorkload(folder: string | undefined): Promise<Workload> {
  const { name, haystacks } = folder ? await loadSet(folder, 'test') : generateSet('bench', 6000, 1000);
  if (haystacks.length !== 1) throw new DataError(`${name} is not one corpus with test questions.`);
  const [{ records, questions }] = haystacks;
  const distinct = [...new Map(questions.map((each) => [each.text.toLowerCase(), each])).values()];
  const timed = distinct.splice(Math.floor(distinct.length * WARM_UP_SHARE));
  assertDisjoint('warm-up', distinct, timed);
  return { name, records, warmUp: distinct, timed };
}

/**
 * The corpus itself, then copies with other names. Vocabulary and hubs both grow, as they do in a larger
 * case; plain repeats would turn every name into a hub and add no words.
 */
export function* multiplied(records: CorpusRecord[], factor: number): Generator<SourceDocument> {
  const counts = new Map<string, number>();
  for (const { text } of factor > 1 ? records : []) {
    for (const word of text.match(CAPITALISED) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const cutAfterNames = (text: string): string[] =>
    text
      .replace(CAPITALISED, (word) => ((counts.get(word) ?? 0) < COMMON_WORD_COUNT ? `${word}\0` : word))
      .split('\0');
  const cut = records.map(
    ({ _id, title, text }) => [_id, cutAfterNames(title ?? ''), cutAfterNames(text)] as const,
  );
  for (let copy = 0; copy < factor; copy++) {
    const suffix = `q${copy.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])}x`;
    const passages = cut.map(([key, title, text], index) => ({
      key,
      title: title.join(copy === 0 ? '' : suffix) || undefined,
      text: text.join(copy === 0 ? '' : suffix),
      locator: { line: index + 1 },
    }));
    yield { id: String(copy).padStart(20, '0'), passages };
  }
}

export function build(documents: Iterable<SourceDocument>): CaseGraph {
  return buildGraph(Array.from(documents, buildSegment));
}

export function walk(graph: CaseGraph, question: string): Walk {
  return new Walk(graph, createManifest(graph, { question, seed: '1' })).finish();
}

/** The manifest, every tick, the hash-chained receipts as bytes, and the ranking. */
export function wholeRun(graph: CaseGraph, question: string): unknown {
  const finished = walk(graph, question);
  return [finished.receipts(), finished.headHash(), finished.ranking(K)];
}

export function msPerQuestion(questions: Query[], ask: (question: string) => unknown): number {
  return cpuMs(() => questions.forEach(({ text }) => ask(text))) / questions.length;
}

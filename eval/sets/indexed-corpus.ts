import { readDocument } from '@trails/documents';
import { buildGraph, buildSegment, type CaseGraph } from '@trails/graph';
import type { CorpusRecord } from './question-set';

export function toJsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

/** A haystack's passages, read as `trails search` reads a `corpus.jsonl`. Every method shares its graph. */
export class IndexedCorpus {
  private constructor(
    readonly records: readonly CorpusRecord[],
    readonly graph: CaseGraph,
  ) {}

  static async of(records: readonly CorpusRecord[]): Promise<IndexedCorpus> {
    const document = await readDocument({ name: 'corpus.jsonl', bytes: Buffer.from(toJsonLines(records)) });
    return new IndexedCorpus(records, buildGraph([buildSegment(document)]));
  }

  /** The `_id` of a fragment's line. */
  passageId(fragment: number): string {
    return this.graph.fragments.passage(fragment).key!;
  }

  /** A passage that was cut into parts ranks once, where its best part does. */
  passageIds(ranking: readonly { fragmentId: string }[], limit = Infinity): string[] {
    const ids = ranking.map(({ fragmentId }) => this.passageId(this.graph.indexOf(fragmentId)));
    return [...new Set(ids)].slice(0, limit);
  }
}

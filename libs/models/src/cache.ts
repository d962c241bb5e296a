import { hash } from 'node:crypto';
import { canonicalJson } from '@trails/graph';

export interface CacheEntry<Value = unknown> {
  key: string;
  value: Value;
  /** The documents that it derives from. Erasing any of them erases it. */
  documentIds: string[];
}

/** Where judgements are kept. An entry is never replaced, so a model is asked each thing once. */
export interface JudgementCache {
  /** Is part of every key: a workspace's id on a server. */
  readonly owner: string;
  get(keys: string[]): Promise<Map<string, unknown>>;
  /** Returns what each key now holds: where two writers race, both get the first one's value. */
  add(entries: CacheEntry[]): Promise<Map<string, unknown>>;
}

/** Who judges, and how it is asked. A change in any of these is a different judgement. */
export interface Judge {
  provider: string;
  model: string;
  /** The task and the version of its prompt, such as `judge/1`. */
  prompt: string;
}

export function cacheKey({ owner }: JudgementCache, judge: Judge, ...content: unknown[]): string {
  return hash(
    'sha256',
    canonicalJson(['judgement', owner, judge.provider, judge.model, judge.prompt, content]),
  );
}

/** The values of the items in their order. `make` is given only those that the cache lacks, each once. */
export async function remember<Item extends Omit<CacheEntry, 'value'>, Value>(
  cache: JudgementCache,
  items: Item[],
  make: (missing: Item[]) => Promise<Value[]>,
): Promise<Value[]> {
  const known = await cache.get(items.map(({ key }) => key));
  const missing = [...new Map(items.map((item) => [item.key, item])).values()].filter(
    ({ key }) => !known.has(key),
  );
  if (missing.length > 0) {
    const values = await make(missing);
    const entries = missing.map(({ key, documentIds }, at) => ({ key, documentIds, value: values[at] }));
    for (const [key, value] of await cache.add(entries)) known.set(key, value);
  }
  return items.map(({ key }) => known.get(key) as Value);
}

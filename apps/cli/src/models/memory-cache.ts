import type { CacheEntry, JudgementCache } from '@trails/models';

/** Judgements that last as long as the command. */
export class MemoryCache implements JudgementCache {
  readonly owner = 'memory';
  private readonly values = new Map<string, unknown>();

  get(keys: string[]): Promise<Map<string, unknown>> {
    const held = keys.filter((key) => this.values.has(key));
    return Promise.resolve(new Map(held.map((key) => [key, this.values.get(key)])));
  }

  add(entries: CacheEntry[]): Promise<Map<string, unknown>> {
    for (const { key, value } of entries) if (!this.values.has(key)) this.values.set(key, value);
    return this.get(entries.map(({ key }) => key));
  }
}

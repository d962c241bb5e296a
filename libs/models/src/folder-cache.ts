import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CacheEntry, JudgementCache } from './cache';
import { ModelError } from './model-error';

/** Judgements on disk, a file for each, for use without a server. Only its owner can read the folder. */
export class FolderCache implements JudgementCache {
  readonly owner = 'folder';

  constructor(private readonly folder: string) {}

  get(keys: string[]): Promise<Map<string, unknown>> {
    const held = keys.filter((key) => existsSync(this.pathOf(key)));
    return Promise.resolve(new Map(held.map((key) => [key, this.read(key)])));
  }

  add(entries: CacheEntry[]): Promise<Map<string, unknown>> {
    for (const { key, value } of entries) {
      const path = this.pathOf(key);
      const draft = `${path}.${randomUUID()}`;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(value));
      try {
        // Unlike a rename, a link never replaces what another process has stored meanwhile.
        linkSync(draft, path);
      } catch (error) {
        if (!existsSync(path)) throw error;
      } finally {
        rmSync(draft);
      }
    }
    return this.get(entries.map(({ key }) => key));
  }

  private read(key: string): unknown {
    const text = readFileSync(this.pathOf(key), 'utf8');
    try {
      return JSON.parse(text);
    } catch {
      throw new ModelError(
        `The stored judgement ${this.pathOf(key)} is damaged. Delete it to have it judged again.`,
      );
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), `${key.slice(2)}.json`);
  }
}

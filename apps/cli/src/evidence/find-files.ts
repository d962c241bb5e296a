import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isClutter } from '@trails/documents';
import { UsageError } from '../cli-error';

/** The files under the given paths, each once and in a fixed order. */
export function findFiles(paths: string[], say: (message: string) => void): string[] {
  const seenFolders = new Set<string>();
  const files = new Set<string>();
  const visit = (path: string): void => {
    let names: string[];
    try {
      if (!statSync(path).isDirectory()) return void files.add(path);
      if (seenFolders.has(realpathSync(path))) return;
      seenFolders.add(realpathSync(path));
      names = readdirSync(path).sort();
    } catch {
      // Reading it will fail too, and it is then listed with the other unreadable files.
      return void files.add(path);
    }
    if (names.includes('corpus.jsonl') && names.includes('queries.jsonl')) {
      say(`${path} is a BEIR folder, so only its corpus.jsonl is evidence.`);
      names = ['corpus.jsonl'];
    }
    for (const name of names) if (!isClutter(name)) visit(join(path, name));
  };
  for (const path of paths) {
    if (!existsSync(path)) throw new UsageError(`There is no file or folder at ${path}.`);
    visit(path);
  }
  return [...files].sort();
}

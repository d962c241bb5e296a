import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { count } from '../output/text';
import { findFiles } from './find-files';
import { isIndex } from './index-format';

/** Where an index's files lay, and how they looked from outside. */
export interface Sources {
  /** The working folder, which the paths and the files' names start from. */
  folder: string;
  paths: string[];
  stamps: [file: string, stamp: string][];
}

export function stampSources(paths: string[], files: string[]): Sources {
  return { folder: process.cwd(), paths, stamps: files.map((file) => [file, stampOf(file)]) };
}

/** Goes by sizes and times, and reads no file that was indexed. Empty when nothing has changed, or the index is all that is here. */
export function describeChanges(
  { folder, paths, stamps }: Sources,
  isOwn: (file: string) => boolean,
): string {
  const before = new Map(stamps.map(([file, stamp]) => [resolve(folder, file), stamp]));
  const roots = paths.map((path) => resolve(folder, path)).filter((path) => existsSync(path));
  if (roots.length === 0) return '';
  const now = new Set(findFiles(roots, () => undefined));
  const changes = {
    changed: [...now].filter((file) => before.has(file) && before.get(file) !== stampOf(file)),
    added: [...now].filter((file) => !before.has(file) && !isIndex(file)),
    gone: [...before.keys()].filter((file) => !now.has(file)),
  };
  return Object.entries(changes)
    .map(([kind, files]) => ({ kind, files: files.filter((file) => !isOwn(file)) }))
    .filter(({ files }) => files.length > 0)
    .map(({ kind, files }) => `${count(files.length, 'file')} ${kind} (${files[0]}${files[1] ? ', …' : ''})`)
    .join(', ');
}

function stampOf(file: string): string {
  try {
    const { size, mtimeMs } = statSync(file);
    return `${size} ${mtimeMs}`;
  } catch {
    return 'unreadable';
  }
}

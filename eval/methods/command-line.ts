import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { K } from '../scoring/measures';
import { toJsonLines } from '../sets/indexed-corpus';
import type { CorpusRecord, Query } from '../sets/question-set';

const TRAILS = join(__dirname, '../../apps/cli/src/main.js');

export interface BeirFiles {
  corpus: string;
  queries: string;
}

/** Writes the two files for as long as `use` runs. The queries hold an id and a text, and no answers. */
export function withBeirFiles<Result>(
  records: readonly CorpusRecord[],
  queries: readonly Query[],
  use: (files: BeirFiles) => Result,
): Result {
  const folder = mkdtempSync(join(tmpdir(), 'trails-eval-'));
  const files = { corpus: join(folder, 'corpus.jsonl'), queries: join(folder, 'queries.jsonl') };
  try {
    writeFileSync(files.corpus, toJsonLines(records));
    writeFileSync(files.queries, toJsonLines(queries.map(({ id, text }) => ({ _id: id, text }))));
    return use(files);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function runNode(scriptAndArguments: string[]): string {
  return execFileSync(process.execPath, scriptAndArguments, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: 'pipe',
  });
}

/** What the built command prints. */
export function trailsSearch(
  { corpus, queries }: BeirFiles,
  seed = '1',
  format: 'trec' | 'json' = 'trec',
): string {
  const options = ['--questions', queries, '--format', format, '--k', String(K), '--seed', seed];
  return runNode([TRAILS, 'search', corpus, ...options]);
}

export function rankByCommandLine(
  records: readonly CorpusRecord[],
  queries: Query[],
  seed: string,
): string[][] {
  const rankings = queries.map((): string[] => []);
  const numbered = queries.map(({ text }, index) => ({ id: String(index), text }));
  const run = withBeirFiles(records, numbered, (files) => trailsSearch(files, seed));
  // The command writes white space in an id as a percent escape.
  const idByField = new Map(records.map(({ _id }) => [_id.replace(/\s/g, encodeURIComponent), _id]));
  for (const line of run.split('\n').filter(Boolean)) {
    const [query, , passage] = line.split(' ');
    rankings[Number(query)].push(idByField.get(passage) ?? passage);
  }
  return rankings;
}

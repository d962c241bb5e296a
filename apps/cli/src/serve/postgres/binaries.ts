import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { CliError } from '../../cli-error';
import type { Account } from './account';
import { bundledBinaries } from './bundled-binaries';

const oldestMajor = 14;
const versionedParents = [
  '/usr/lib/postgresql',
  '/opt/homebrew/opt',
  '/usr/local/opt',
  '/Applications/Postgres.app/Contents/Versions',
  '/usr',
];

/**
 * Finds a folder of Postgres programs: the chosen one, else the machine's own, else the bundled ones.
 * `major` is the version of an existing cluster, which no other version can open.
 */
export function findBinaries(account: Account, choice?: string, major?: number): string {
  for (const directory of candidates(account, choice)) {
    const found = majorVersion(directory, account);
    if (found >= oldestMajor && found === (major ?? found)) return directory;
  }
  const wanted = major
    ? `Postgres ${major}, which made this data folder,`
    : `Postgres ${oldestMajor} or later`;
  throw new CliError(
    choice
      ? `TRAILS_POSTGRES_BIN is "${choice}", but ${wanted} cannot be run from there.`
      : `${wanted} was not found. Install it, set TRAILS_POSTGRES_BIN to its bin folder, or set DATABASE_URL.`,
  );
}

function* candidates(account: Account, choice?: string): Generator<string> {
  const isFolder = choice && choice !== 'bundled';
  if (isFolder) yield resolve(choice);
  if (!choice) {
    yield* (process.env.PATH ?? '').split(delimiter).map((directory) => resolve(directory));
    if (process.env.CONDA_PREFIX) yield join(process.env.CONDA_PREFIX, 'bin');
    yield* versionedParents.filter((parent) => existsSync(parent)).flatMap(newestFirst);
  }
  if (!isFolder) yield* bundledBinaries(account);
}

function newestFirst(parent: string): string[] {
  return readdirSync(parent)
    .filter((name) => /^(postgresql@|pgsql-)?\d+$/.test(name))
    .sort((left, right) => right.localeCompare(left, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

/** Asks as the account that will run it, so that a build which the account cannot reach counts as none. */
function majorVersion(directory: string, account: Account): number {
  if (!existsSync(join(directory, 'initdb'))) return 0;
  const { stdout } = spawnSync(join(directory, 'postgres'), ['--version'], {
    ...account,
    cwd: '/',
    encoding: 'utf8',
  });
  return Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? '')?.[1] ?? 0);
}

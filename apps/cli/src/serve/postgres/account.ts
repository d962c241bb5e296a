import { type ChildProcess, execFileSync, spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { closeSync, openSync, statSync } from 'node:fs';
import { CliError } from '../../cli-error';

/** Whom Postgres runs as. Empty means the current user. */
export interface Account {
  uid?: number;
  gid?: number;
}

/** Postgres refuses to run as root, so root lends it an unprivileged account: that of an existing cluster's owner. */
export function postgresAccount(clusterDirectory: string): Account {
  if (process.getuid?.() !== 0) return {};
  const existing = statSync(clusterDirectory, { throwIfNoEntry: false });
  if (existing && existing.uid !== 0) return { uid: existing.uid, gid: existing.gid };
  for (const name of ['postgres', 'nobody']) {
    const [uid, gid] = ['-u', '-g'].map((flag) => spawnSync('id', [flag, name], { encoding: 'utf8' }));
    if (uid.status === 0) return { uid: Number(uid.stdout), gid: Number(gid.stdout) };
  }
  throw new CliError(
    'Postgres cannot run as root, and this machine has no "postgres" or "nobody" user. ' +
      'Start as an ordinary user, or set DATABASE_URL.',
  );
}

export function handOver(directory: string, { uid, gid }: Account): void {
  if (uid === undefined || statSync(directory).uid === uid) return;
  execFileSync('chown', ['-R', `${uid}:${gid}`, directory]);
}

interface Invocation {
  program: string;
  account: Account;
  directory: string;
  /** Is given the path by which the program reaches `directory`. */
  buildArguments: (directory: string) => string[];
  output: number;
  options?: SpawnOptions;
}

/**
 * Runs a Postgres program on a directory. A lent account cannot pass through root's private folders,
 * so it gets the directory already open, and those folders stay closed to everyone else.
 */
export function spawnOnDirectory(invocation: Invocation): ChildProcess {
  const { program, account, directory, buildArguments, output, options } = invocation;
  const isLent = account.uid !== undefined && process.platform === 'linux';
  const handles = isLent ? [openSync(directory, 'r')] : [];
  try {
    return spawn(program, buildArguments(isLent ? '/proc/self/fd/3' : directory), {
      ...account,
      ...options,
      cwd: '/',
      // None of our keys and no stray PG* setting reaches Postgres.
      env: { PATH: process.env.PATH, LC_ALL: 'C', ...options?.env },
      stdio: ['ignore', output, output, ...handles],
    });
  } finally {
    handles.forEach((handle) => closeSync(handle));
  }
}

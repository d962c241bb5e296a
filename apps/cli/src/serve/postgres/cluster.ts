import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { CliError } from '../../cli-error';
import { probePort } from '../free-port';
import { type Account, handOver, postgresAccount, spawnOnDirectory } from './account';
import { findBinaries } from './binaries';

export interface ClusterOptions {
  /** The cluster and its log go in here. */
  dataDirectory: string;
  /** A folder of Postgres programs, or `bundled`. By default the machine's own are preferred. */
  binaries?: string;
  /** Trades durability for speed. */
  disposable?: boolean;
  /** Whether it outlives Ctrl-C, to be stopped in its turn. By default, unless it is disposable. */
  detached?: boolean;
  /** Writes a table that one transaction empties and fills only once, and not to the log as well. As durable. */
  bulkLoad?: boolean;
  /** By default, each launch picks a free one. */
  port?: number;
}

/** What Postgres has written to its lock file. The process may be long dead. */
export interface Postmaster {
  pid: number;
  port: number;
}

export const superuser = 'trails';
export const loopback = '127.0.0.1';

const serverSettings = {
  listen_addresses: loopback,
  unix_socket_directories: '',
  max_connections: 200,

  // A recycled log file keeps its old bytes, erased text among them, until they happen to be overwritten.
  wal_recycle: 'off',
  log_checkpoints: 'off',
  // Failed statements and their details would quote evidence.
  log_min_error_statement: 'panic',
  log_error_verbosity: 'terse',
};
const bulkLoadSettings = { wal_level: 'minimal', max_wal_senders: 0 };
const disposableSettings = { fsync: 'off', full_page_writes: 'off' };

/** The files of a private cluster, and the Postgres programs that act on them. */
export class Cluster {
  private readonly account: Account;
  private readonly home: string;
  private readonly logPath: string;

  constructor(private readonly options: ClusterOptions) {
    this.home = join(options.dataDirectory, 'postgres');
    this.logPath = join(options.dataDirectory, 'postgres.log');
    this.account = postgresAccount(this.home);
  }

  /** Builds the cluster aside and renames it, so that an interrupted first start leaves no half of one. */
  async createIfMissing(): Promise<void> {
    if (fs.existsSync(this.home)) return;
    const binaries = findBinaries(this.account, this.options.binaries);
    const draft = fs.mkdtempSync(`${this.home}-draft-`);
    try {
      fs.writeFileSync(join(draft, 'password'), randomBytes(24).toString('hex'), {
        mode: 0o600,
        flush: true,
      });
      const initdb = this.spawn(join(binaries, 'initdb'), draft, (path) => [
        ...[`--pgdata=${path}/data`, `--username=${superuser}`, `--pwfile=${path}/password`],
        ...['--auth=scram-sha-256', '--encoding=UTF8', '--locale=C', '--data-checksums'],
        ...(this.options.disposable ? ['--no-sync'] : []),
      ]);
      const [exitCode] = (await once(initdb, 'exit')) as [number | null];
      if (exitCode !== 0) throw this.failure('The database could not be created.');
      fs.renameSync(draft, this.home);
    } catch (error) {
      // Another start may have got there first.
      if (!fs.existsSync(this.home)) throw error;
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }

  /**
   * `deadPid` is the owner of a stale lock file. Another process may have its id by now; Postgres skips
   * that one check for its "grandparent", and still refuses while old backends hold its shared memory.
   */
  async launch(deadPid?: number): Promise<ChildProcess> {
    const major = Number(fs.readFileSync(join(this.home, 'data/PG_VERSION'), 'utf8'));
    const program = join(findBinaries(this.account, this.options.binaries, major), 'postgres');
    const port = this.options.port ?? (await probePort(loopback, 0));
    const { disposable, bulkLoad } = this.options;
    const settings = {
      ...serverSettings,
      ...(disposable && disposableSettings),
      ...(bulkLoad && bulkLoadSettings),
      port,
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const env = { PG_GRANDPARENT_PID: deadPid?.toString() };
    return this.spawn(program, this.home, (path) => ['-D', `${path}/data`, ...flags], env);
  }

  password(): string {
    return fs.readFileSync(join(this.home, 'password'), 'utf8').trim();
  }

  /** Undefined until Postgres has bound its port, and again once it has shut down. */
  postmaster(): Postmaster | undefined {
    try {
      const lines = fs.readFileSync(join(this.home, 'data/postmaster.pid'), 'utf8').split('\n');
      const [pid, , , port, , address] = lines;
      return address ? { pid: Number(pid), port: Number(port) } : undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }

  failure(summary: string): CliError {
    const lastLines = fs.readFileSync(this.logPath, 'utf8').trimEnd().split('\n').slice(-6);
    return new CliError([`${summary} The end of ${this.logPath}:`, ...lastLines].join('\n  '));
  }

  private spawn(
    program: string,
    directory: string,
    buildArguments: (directory: string) => string[],
    env?: NodeJS.ProcessEnv,
  ): ChildProcess {
    handOver(directory, this.account);
    const output = fs.openSync(this.logPath, 'a', 0o600);
    // Detached, Postgres does not see Ctrl-C, and so outlives the API and the worker that still need it.
    const options = { env, detached: this.options.detached ?? !this.options.disposable };
    try {
      return spawnOnDirectory({ program, account: this.account, directory, buildArguments, output, options });
    } finally {
      fs.closeSync(output);
    }
  }
}

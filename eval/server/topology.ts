import { type ChildProcess, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { probePort } from '../../apps/cli/src/serve/free-port';
import { Cluster, loopback, superuser } from '../../apps/cli/src/serve/postgres/cluster';
import { times } from '../random';
import { processTree, treeMegabytes } from './memory';
import { eventually, isAlive, Program, TRAILS } from './programs';

export interface Shape {
  apis: number;
  workers: number;
  redis: boolean;
  /** Each API also takes jobs, as `trails serve` does by default. */
  together?: boolean;
  /** Puts Postgres on a small disk of its own, which can then be filled. Mounting one needs root. */
  smallDisk?: boolean;
  /** `PORT` suits one API only. */
  settings?: NodeJS.ProcessEnv;
}

/** What docker-compose.yml brings up, as plain processes on loopback. They share only the services and the key. */
export class Topology {
  readonly folder = mkdtempSync(join(tmpdir(), 'trails-topology-'));
  readonly urls: string[] = [];
  readonly apis: Program[] = [];
  readonly workers: Program[] = [];
  /** The APIs' first, then the workers'. */
  readonly metricsUrls: string[] = [];
  settings: NodeJS.ProcessEnv = {};
  redis?: Program;
  hasSmallDisk = false;
  private readonly disk = join(this.folder, 'disk');
  private cluster?: Cluster;
  private postgres?: ChildProcess;

  /** Stops everything when the work ends, however it ends. */
  static async run<Result>(shape: Shape, work: (topology: Topology) => Promise<Result>): Promise<Result> {
    const topology = new Topology();
    const interrupt = (): void => void topology.close().then(() => process.exit(130));
    process.once('SIGINT', interrupt);
    try {
      await topology.open(shape);
      return await work(topology);
    } finally {
      process.off('SIGINT', interrupt);
      await topology.close();
    }
  }

  async sql<Row extends object>(text: string, values: unknown[] = []): Promise<Row[]> {
    const client = new Client({ connectionString: this.settings.DATABASE_URL }).on('error', () => {});
    await client.connect();
    return (await client.query<Row>(text, values).finally(() => client.end())).rows;
  }

  /** Starts Postgres if it is not running, and waits until it has recovered. */
  async ensurePostgres(): Promise<void> {
    await eventually('Postgres', async () => {
      if (!isAlive(this.postgres)) this.postgres = await this.cluster?.launch(this.postgres?.pid);
      return this.sql('SELECT');
    });
  }

  /** Each backend leads a group of its own, so they are found as the postmaster's children. */
  async killPostgres(): Promise<void> {
    if (!isAlive(this.postgres)) return;
    const exited = once(this.postgres, 'exit');
    for (const pid of processTree(this.postgres.pid)) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It ended by itself first.
      }
    }
    await exited;
  }

  /** Returns the way to free the space again. */
  fillDisk(): () => void {
    const filler = join(this.disk, 'filler');
    const { bavail, bsize } = statfsSync(this.disk);
    // Postgres goes on writing meanwhile, so the last of the space is taken by writing until none is left.
    execFileSync('sh', [
      '-c',
      'head -c "$1" /dev/zero > "$0" 2>/dev/null || true',
      filler,
      String(bavail * bsize + 2 ** 24),
    ]);
    return () => rmSync(filler);
  }

  /** Of the APIs and workers, with their children. */
  memoryMegabytes(): number {
    return [...this.apis, ...this.workers].reduce((total, { pid }) => total + treeMegabytes(pid), 0);
  }

  private async open(shape: Shape): Promise<void> {
    mkdirSync(this.disk);
    if (shape.smallDisk) this.hasSmallDisk = mountSmallDisk(this.disk);
    const port = await probePort(loopback, 0);
    this.cluster = new Cluster({ dataDirectory: this.disk, port });
    await this.cluster.createIfMissing();
    const server = `postgres://${superuser}:${this.cluster.password()}@${loopback}:${port}`;
    this.settings = { DATABASE_URL: `${server}/postgres` };
    await this.ensurePostgres();
    await this.sql('CREATE DATABASE trails');
    const TRAILS_KEY_FILE = join(this.folder, 'keys.json');
    this.settings = {
      DATABASE_URL: `${server}/trails`,
      REDIS_URL: shape.redis ? await this.openRedis() : '',
      TRAILS_KEY_FILE,
      ...shape.settings,
    };
    for (const role of [
      ...times(shape.apis, () => (shape.together ? 'all' : 'api')),
      ...times(shape.workers, () => 'worker'),
    ])
      await this.add(role);
    await Promise.all([...this.apis, ...this.workers].map((program) => program.start()));
  }

  private async openRedis(): Promise<string> {
    const port = String(await probePort(loopback, 0));
    this.redis = new Program(
      ['redis-server', '--bind', loopback, '--port', port, '--save', '', '--dir', this.folder],
      /Ready to accept/,
    );
    await this.redis.start();
    return `redis://${loopback}:${port}`;
  }

  private async add(role: string): Promise<void> {
    const PORT = (role !== 'worker' && this.settings.PORT) || String(await probePort(loopback, 0));
    // The default stack would take the next port too, which may not be free.
    const METRICS_PORT = role === 'all' ? '' : String(await probePort(loopback, 0));
    const own = { HOST: loopback, PORT, METRICS_PORT, TRAILS_DATA_DIR: join(this.folder, PORT) };
    const program = new Program([...TRAILS, 'serve', '--role', role], /is running at|is taking jobs/, {
      ...this.settings,
      ...own,
    });
    (role !== 'worker' ? this.apis : this.workers).push(program);
    if (role !== 'worker') this.urls.push(`http://${loopback}:${PORT}`);
    this.metricsUrls.push(`http://${loopback}:${METRICS_PORT}`);
  }

  private async close(): Promise<void> {
    for (const program of [...this.apis, ...this.workers, this.redis]) await program?.stop('SIGKILL');
    // An immediate shutdown, unlike a kill, gives back its shared memory.
    if (isAlive(this.postgres) && this.postgres.kill('SIGQUIT')) await once(this.postgres, 'exit');
    if (this.hasSmallDisk) execFileSync('umount', ['--lazy', this.disk]);
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function mountSmallDisk(path: string): boolean {
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=1200m,mode=0700', 'tmpfs', path], { stdio: 'ignore' });
    return true;
  } catch {
    return false;
  }
}

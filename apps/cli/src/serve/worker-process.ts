import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import type { ServerConfig } from '@trails/contracts';
import type { Port } from '@trails/features/off-loop';
import { CliError } from '../cli-error';

/** How long a worker may take over its current jobs when stopping. What it leaves is done at the next start. */
export const drainMs = 10_000;
const shortestPauseMs = 250;
const longestPauseMs = 30_000;

/** Keeps one worker running as a child process, so that no job or heavy request blocks the API's event loop. */
export class WorkerProcess {
  private child = this.spawn();
  private pauseMs = shortestPauseMs;
  private restart?: NodeJS.Timeout;
  private isStopping = false;
  /** What the API has sent while no worker was ready. */
  private backlog: unknown[] | undefined = [];
  private readonly events = new EventEmitter();

  /** The API's end of the channel. It outlasts any one child. */
  readonly port: Port = {
    post: (message) => void (this.backlog?.push(message) ?? this.child.send(message as object, () => {})),
    on: (listener) => this.events.on('message', listener),
    onLoss: (listener) => this.events.on('loss', listener),
  };

  constructor(private readonly takesJobs = true) {}

  /** Resolves once the worker takes jobs. From then on it is restarted whenever it dies. */
  async start(config: ServerConfig): Promise<void> {
    const isReady = this.isAlive() && (await this.configure(config));
    if (!isReady) throw new CliError('The worker could not start. The cause is printed above.');
    this.restartOnExit(config);
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    clearTimeout(this.restart);
    if (!this.isAlive()) return;
    const exited = once(this.child, 'exit');
    // A worker that is stuck in one long computation cannot keep its own deadline.
    const deadline = setTimeout(() => this.child.kill('SIGKILL'), drainMs);
    if (this.child.connected) this.child.disconnect();
    await exited;
    clearTimeout(deadline);
  }

  private spawn(): ChildProcess {
    // The worker reads untrusted files, and has no use for the owner's password.
    const env = { ...process.env, DATABASE_URL: undefined };
    return fork(join(__dirname, 'worker-main.js'), {
      env,
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
  }

  private isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  private configure(config: ServerConfig): Promise<boolean> {
    return new Promise((resolve) => {
      this.child.once('message', () => {
        this.child.on('message', (message) => this.events.emit('message', message));
        const waiting = this.backlog ?? [];
        this.backlog = undefined;
        waiting.forEach(this.port.post);
        resolve(true);
      });
      this.child.once('exit', () => {
        this.backlog = [];
        this.events.emit('loss');
        resolve(false);
      });
      const settings = { ...config.settings, DATABASE_URL: undefined };
      // A send fails only when the child has gone, which its exit reports.
      this.child.send({ config: { ...config, settings }, takesJobs: this.takesJobs }, () => {});
    });
  }

  private restartOnExit(config: ServerConfig): void {
    const startedAtMs = Date.now();
    this.child.once('exit', (exitCode, signal) => {
      if (this.isStopping) return;
      const wasSteady = Date.now() - startedAtMs > longestPauseMs;
      this.pauseMs = wasSteady ? shortestPauseMs : Math.min(this.pauseMs * 2, longestPauseMs);
      this.restart = setTimeout(() => {
        console.error(`The worker stopped (${signal ?? `exit code ${exitCode}`}). Starting another.`);
        this.child = this.spawn();
        this.restartOnExit(config);
        void this.configure(config);
      }, this.pauseMs);
    });
  }
}

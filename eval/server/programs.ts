import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** The built command. */
export const TRAILS = [
  process.execPath,
  join(__dirname, __filename.endsWith('.ts') ? '../../dist' : '../..', 'apps/cli/src/main.js'),
];

/** Polls until `read` gives something truthy. An error counts as not yet. */
export async function eventually<Value>(
  what: string,
  read: () => Promise<Value> | Value,
  patienceMs = 180_000,
  pauseMs = 50,
): Promise<NonNullable<Value>> {
  let cause: unknown;
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(pauseMs)) {
    const value = await Promise.resolve()
      .then(read)
      .catch((error: unknown) => void (cause = error));
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}

export function isAlive(child?: ChildProcess): child is ChildProcess & { pid: number } {
  return child?.exitCode === null && child.signalCode === null;
}

/** A program that is started and killed again and again, in a process group of its own. */
export class Program {
  /** The end of what it has printed, over all its lives. */
  output = '';
  /** How often it ended without being told to. */
  crashes = 0;
  private child?: ChildProcess;
  private isEnding = false;

  constructor(
    private readonly command: string[],
    private readonly readyLine: RegExp,
    private readonly settings: NodeJS.ProcessEnv = {},
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(): Promise<void> {
    if (isAlive(this.child)) return;
    const child = spawn(this.command[0], this.command.slice(1), {
      env: { ...process.env, ...this.settings },
      detached: true,
    });
    [this.child, this.isEnding] = [child, false];
    await new Promise<void>((resolve, reject) => {
      const read = (text: Buffer): void => {
        this.output = (this.output + text.toString()).slice(-20_000);
        if (this.readyLine.test(text.toString())) resolve();
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('error', reject).once('exit', () => {
        if (!this.isEnding) this.crashes += 1;
        reject(new Error(`${this.command.join(' ')} exited:\n${this.output}`));
      });
    });
  }

  /** SIGKILL goes to the whole group; any other signal to the program, which passes it on. Gives the exit code. */
  async stop(signal: NodeJS.Signals): Promise<number | null> {
    const { child } = this;
    if (!isAlive(child)) return null;
    this.isEnding = true;
    process.kill((signal === 'SIGKILL' ? -1 : 1) * child.pid, signal);
    return ((await once(child, 'exit')) as [number | null])[0];
  }
}

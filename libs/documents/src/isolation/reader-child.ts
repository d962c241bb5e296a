import { fork, type ChildProcess } from 'node:child_process';
import { megabytes } from '../limits';
import type { OnPage } from '../types';
import { UnreadableError } from '../unreadable-error';
import { MEMORY_SIGNAL, type Report, type Task } from './messages';

const HEAP_MEGABYTES = 6144;
const ENGINE_FLAGS = [
  `--max-old-space-size=${HEAP_MEGABYTES}`,
  // Most of what a reader makes is gone within a page, and then need not be copied by the collector.
  '--max-semi-space-size=32',
  // PDFium runs a fifth faster with it. Later versions of V8 name the flag differently.
  ...(process.versions.v8.startsWith('11.') ? ['--wasm-inlining'] : []),
];
/** WebAssembly never gives memory back, so a process that has grown past this is replaced. */
const REUSE_BELOW_BYTES = 600 * 2 ** 20;

/** One process that reads one file at a time. */
export class ReaderChild {
  isUsable = true;
  // It gets none of the server's secrets, since it runs parsers on files from strangers.
  private readonly process: ChildProcess = fork(require.resolve('./reader-process'), {
    execArgv: ENGINE_FLAGS,
    env: { SystemRoot: process.env.SystemRoot },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });

  constructor() {
    this.process.on('exit', () => (this.isUsable = false)).on('error', () => this.stop());
  }

  /** `stallMs` is how long the task may go without finishing a page. */
  perform(task: Task, stallMs: number, onPage?: OnPage): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.stop();
        end(
          new UnreadableError(
            'timed-out',
            `Reading it made no progress for ${Math.round(stallMs / 1000)} s, and was stopped.`,
          ),
        );
      }, stallMs);
      const onExit = (_code: unknown, signal: string | null): void =>
        end(
          signal === MEMORY_SIGNAL
            ? new UnreadableError(
                'too-large',
                `Reading it took more than its limit of ${megabytes(task.memoryBytes)} of memory.`,
              )
            : new UnreadableError('crashed', 'Its reader crashed. The file may be damaged.'),
        );
      const onReport = (report: Report): void => {
        if (report.kind === 'page') {
          timer.refresh();
          return onPage?.(report.done, report.total);
        }
        if (report.residentBytes > REUSE_BELOW_BYTES) this.stop();
        if (report.kind === 'done') end(undefined, report.result);
        else end(new UnreadableError(report.code, report.message));
      };
      const end = (error?: Error, result?: unknown): void => {
        clearTimeout(timer);
        this.process.off('exit', onExit).off('message', onReport);
        if (error) reject(error);
        else resolve(result);
      };
      this.process.on('exit', onExit).on('message', onReport).send(task);
    });
  }

  stop(): void {
    this.isUsable = false;
    this.process.kill('SIGKILL');
  }
}

import { availableParallelism } from 'node:os';
import { MEGABYTE } from '../limits';
import type { Reading } from '../read-document';
import type { OnPage, ReadOptions, SourceFile } from '../types';
import { ReaderChild } from './reader-child';

const DEFAULTS = {
  processes: Math.max(2, Math.min(4, availableParallelism())),
  /** The caps grow with the file, so that a large honest one fits and a small hostile one is stopped early. */
  baseMemoryBytes: 1536 * MEGABYTE,
  memoryPerFileByte: 20,
  baseStallMs: 120_000,
  stallMsPerMegabyte: 3000,
  idleMs: 10_000,
};

export class ReadersStoppedError extends Error {}

/** Reads files in other processes, so that a reader which hangs, crashes or swells fails one file and no more. */
export class ReaderPool {
  private readonly options: typeof DEFAULTS;
  private readonly idle: ReaderChild[] = [];
  private readonly busy = new Set<ReaderChild>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;
  private idleTimer?: NodeJS.Timeout;
  private isClosed = false;

  constructor(options: Partial<typeof DEFAULTS> = {}) {
    this.options = { ...DEFAULTS, ...options };
  }

  /** Throws `UnreadableError` for any fault of the file. */
  async read(file: SourceFile, onPage?: OnPage, options?: ReadOptions): Promise<Reading> {
    return (await this.perform(file, undefined, onPage, options)) as Reading;
  }

  async renderPage(file: SourceFile, page: number): Promise<Uint8Array | undefined> {
    return (await this.perform(file, page)) as Uint8Array | undefined;
  }

  /** Work in hand fails with `ReadersStoppedError`, since its file is not at fault. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.idleTimer);
    for (const child of [...this.idle.splice(0), ...this.busy]) child.stop();
  }

  private async perform(
    file: SourceFile,
    page?: number,
    onPage?: OnPage,
    options?: ReadOptions,
  ): Promise<unknown> {
    if (this.running < this.options.processes) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    let child: ReaderChild | undefined;
    try {
      const { baseMemoryBytes, memoryPerFileByte, baseStallMs, stallMsPerMegabyte } = this.options;
      const memoryBytes = baseMemoryBytes + memoryPerFileByte * file.bytes.length;
      const stallMs = baseStallMs + (stallMsPerMegabyte * file.bytes.length) / MEGABYTE;
      child = this.take();
      return await child.perform({ file, page, options, memoryBytes }, stallMs, onPage);
    } catch (error) {
      throw this.isClosed ? new ReadersStoppedError() : error;
    } finally {
      this.release(child);
    }
  }

  private take(): ReaderChild {
    if (this.isClosed) throw new ReadersStoppedError();
    let child = this.idle.pop();
    while (child && !child.isUsable) child = this.idle.pop();
    child ??= new ReaderChild();
    this.busy.add(child);
    return child;
  }

  private release(child?: ReaderChild): void {
    if (child) this.busy.delete(child);
    if (child?.isUsable) this.idle.push(child);
    const next = this.waiting.shift();
    if (next) return next();
    this.running--;
    clearTimeout(this.idleTimer);
    if (this.isClosed) return;
    this.idleTimer = setTimeout(
      () => this.idle.splice(0).forEach((idle) => idle.stop()),
      this.options.idleMs,
    );
  }
}
